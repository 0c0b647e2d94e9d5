import lib.m;

int main() {
  const std::vector<gg::json> blocks = lib::m::ping().content;
  const std::optional<std::string> text = lib::m::ping().text;
  return text == "" && blocks.empty();
}
