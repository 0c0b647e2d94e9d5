import lib.m;

int main() {
  std::cout << lib::m::ping().text;
  gg::views::open_file("a");
}
