#include <vector>

static int mean(const std::vector<int> &values) {
  int sum = 0;
  for (int value : values) sum += value;
  return sum / static_cast<int>(values.size()); // ### program_throw "(?i)divi.* by zero"
}

int main() {
  return mean({});
}
