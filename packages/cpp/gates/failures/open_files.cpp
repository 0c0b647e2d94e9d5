#include <cerrno>
#include <cstdio>
#include <system_error>

int main() {
  while (std::fopen("/tmp/held", "w")) {
  }
  throw std::system_error(errno, std::generic_category()); // ### program_throw "No file descriptors available"
}
