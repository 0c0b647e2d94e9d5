#include <stdexcept>

struct settings {
  settings() {
    throw std::runtime_error("no settings"); // ### program_throw "std::runtime_error: no settings"
  }
} global;

int main() {}
