#include <cstdint>

int main() {
  auto *wild = reinterpret_cast<volatile int *>(std::uintptr_t{0x70000000});
  return *wild; // ### sandbox_trap "out of bounds memory access"
}
