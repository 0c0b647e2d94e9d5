#include <cstdlib>

int main() {
  int status = 3;
  std::_Exit(status); // ### program_exit "\b3\b"
}
