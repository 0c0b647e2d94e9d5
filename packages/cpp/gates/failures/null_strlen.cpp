#include <cstdlib>
#include <cstring>

int main() {
  const char *home = std::getenv("UNSET");
  return std::strlen(home); // ### program_throw "null pointer"
}
