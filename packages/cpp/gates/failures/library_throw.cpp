#include <string>

int main() {
  int first = std::stoi("12");
  int second = std::stoi("twelve"); // ### program_throw "std::invalid_argument: stoi: no conversion"
  return first + second;
}
