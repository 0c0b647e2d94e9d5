#include <vector>

int main() {
  std::vector<int> values{1, 2, 3};
  int sum = values[0];
  sum += values[7]; // ### program_throw "vector\[\] index out of bounds"
  return sum;
}
