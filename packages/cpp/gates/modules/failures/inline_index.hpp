#include <string>
#include <vector>

namespace {
std::vector<std::string> none;
}

inline std::string marker() {
  return none[3]; // ### program_throw "out of bounds"
}
