#include <cstdio>

int main() {
  std::puts("spinning");
  while (true) {} // ### sandbox_timeout "(?i)time"
}
