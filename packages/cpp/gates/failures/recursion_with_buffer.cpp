#include <cstdio>

// Its locals exhaust the stack in linear memory before the engine's own.
int descend(int depth) {
  char name[8192];
  std::snprintf(name, sizeof name, "%d", depth);
  return descend(depth + 1) + name[0]; // ### program_throw "(?s)stack overflow.*descend"
}

int main() {
  return descend(0);
}
