#include <string>
#include <variant>

#include <gg.hpp>

int main() {
  EXAMPLE
}
