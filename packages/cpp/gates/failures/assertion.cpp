#include <cassert>

int main() {
  int total = 2 + 2;
  assert(total == 4);
  assert(total % 2 == 1); // ### program_throw "(?i)assertion.*total % 2 == 1"
  assert(total > 0);
}
