#include <gg/views.hpp>

int main() {
  std::regex digits("[0-9]+"); // ### transpile_compile "no member named 'regex'"
}
