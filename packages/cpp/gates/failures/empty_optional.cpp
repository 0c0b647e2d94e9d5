#include <optional>

int main() {
  std::optional<int> nothing;
  return *nothing; // ### program_throw "disengaged value"
}
