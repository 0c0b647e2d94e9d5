#include <cstdio>

static int sign(int value) { // ### program_throw "without returning a value"
  if (value > 0) return 1;
}

int main() {
  std::printf("%d\n", sign(-1));
}
