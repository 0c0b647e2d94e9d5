#include <cstdlib>
#include <string>

int main() {
  std::string home = std::getenv("UNSET"); // ### program_throw "detected nullptr"
  return home.size();
}
