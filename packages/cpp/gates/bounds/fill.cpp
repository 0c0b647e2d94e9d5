#include <cstdio>
#include <string>

int main() {
  const std::string block(1 << 20, 'x');
  std::FILE *file = std::fopen("/tmp/large", "w");
  while (std::fwrite(block.data(), block.size(), 1, file)) {
  }
}
