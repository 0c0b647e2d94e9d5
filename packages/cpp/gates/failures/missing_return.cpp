#include <cstdio>

static int sign(int value) {
  if (value > 0) return 1;
  std::puts("not positive"); // ### program_throw "without returning a value"
}

int main() {
  std::printf("%d\n", sign(-1));
}
