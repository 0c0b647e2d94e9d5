#include <stdexcept>

static void check() {
  throw std::runtime_error("out of range"); // ### program_throw "(?s)std::runtime_error: out of range.*noexcept"
}

static void quiet() noexcept { check(); }

int main() {
  quiet();
}
