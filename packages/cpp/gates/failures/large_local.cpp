#include <cstdio>

int main() {
  char text[20'000'000];
  std::snprintf(text, sizeof text, "%d", 1); // ### program_throw "stack overflow in main\b"
}
