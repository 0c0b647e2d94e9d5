#include <algorithm>
#include <list>

int main() {
  std::list<int> values{2, 1};
  std::sort(values.begin(), values.end()); // ### transpile_compile "\d: error: invalid operands to binary expression"
}
