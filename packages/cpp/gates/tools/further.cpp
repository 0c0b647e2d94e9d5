import lib.awkward;

int main() {
  const auto first = lib::awkward::annotate(1);
  lib::awkward::annotate(2, {.note = first.note, .extra = {{"x-owner", first.extra.at("owner")}}});
}
