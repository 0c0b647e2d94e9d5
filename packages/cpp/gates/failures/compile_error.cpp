#include <string>

int main() {
  std::string name = "gg";
  return name.size() + missing; // ### transpile_compile "\d: error: use of undeclared identifier 'missing'"
}
