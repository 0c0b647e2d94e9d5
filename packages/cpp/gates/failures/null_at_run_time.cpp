#include <cstdio>
#include <cstdlib>

// The compiler cannot know which pointer is null, so both checks stay, with their traps side by side.
int main() {
  const char *missing = std::getenv("UNSET");
  const char *present = missing ? std::getenv("OTHER") : "text";
  std::putchar(*present);
  std::putchar(*missing); // ### program_throw "null pointer dereference"
  std::putchar(100 / present[1]);
}
