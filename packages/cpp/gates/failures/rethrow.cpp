#include <stdexcept>

int main() {
  try {
    throw std::logic_error("the first"); // ### program_throw "std::logic_error: the first"
  } catch (...) {
    try {
      throw std::runtime_error("the second");
    } catch (const std::runtime_error &) {
    }
    throw;
  }
}
