#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

int main() {
  const std::string block(1 << 20, 'x');
  std::FILE *file = std::fopen("/tmp/large", "w");
  while (std::fwrite(block.data(), block.size(), 1, file)) {
  }
  throw std::system_error(errno, std::generic_category());
}
