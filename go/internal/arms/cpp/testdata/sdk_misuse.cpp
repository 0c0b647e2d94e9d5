#include <gg/files.hpp>

int main() {
  int unused;
  gg::files::read_file(1, 2, 3, 4, 5);
}
