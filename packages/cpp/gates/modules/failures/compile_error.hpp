#include <string>

// A late include must not shift the lines below it.
#include <vector>

std::string marker() {
  return missing; // ### transpile_compile "undeclared identifier 'missing'"
}
