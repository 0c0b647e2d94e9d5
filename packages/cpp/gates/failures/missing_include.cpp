#include <cstdio>

int main() {
  std::puts("counting");
  std::map<int, int> counts; // ### transpile_compile "\d: error: no member named 'map' in namespace 'std'"
}
