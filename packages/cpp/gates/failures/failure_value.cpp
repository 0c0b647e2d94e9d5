#include <cstdio>

int main() {
  std::puts("giving up");
  return 3; // ###? program_exit "\b3\b"
}
