#include <stdexcept>
#include <string>

std::string marker() {
  throw std::invalid_argument("the width is negative"); // ### program_throw "the width is negative"
}
