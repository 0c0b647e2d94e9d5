import lib.awkward;

int main() {
  const auto newest = lib::awkward::newest();
  lib::awkward::fetch(newest.id, newest.raw);
}
