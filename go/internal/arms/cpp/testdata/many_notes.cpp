#include <iostream>

struct point {};

int main() {
  std::cout << point{};
}
