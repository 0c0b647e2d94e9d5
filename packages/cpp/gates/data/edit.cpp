#include <gg/files.hpp>
#include <string>

int main() {
  for (int i = 0; i < 100; ++i) {
    gg::files::edit_file("shared.txt", "<NAME " + std::to_string(i) + ">", "[NAME " + std::to_string(i) + "]");
  }
}
