#include <cstdlib>

int main() {
  bool hopeless = true;
  if (hopeless)
    std::abort(); // ### program_throw "abort"
}
