#include <cstring>
#include <vector>

int main() {
  std::vector<char> empty;
  std::memcpy(empty.data(), "", 0);
  std::memcpy(empty.data(), "text", 4); // ### program_throw "null pointer passed to memcpy"
}
