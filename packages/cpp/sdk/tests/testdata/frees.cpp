// Once the heap has room for one round of results, further rounds need no more memory.
#include <cassert>
#include <gg/files.hpp>

int main() {
  std::string lines;
  for (int i = 0; i < 200; ++i) lines += std::string(199, 'x') + "\n";
  gg::files::write_file("lines", lines);
  const auto pages_after = [&](int rounds) {
    for (int i = 0; i < rounds; ++i) {
      assert(std::get<gg::files::text_read>(gg::files::read_file("lines")).contents.size() == lines.size());
      assert(gg::files::search("x", {.limit = 200}).size() == 200);
    }
    return __builtin_wasm_memory_size(0);
  };
  const auto settled = pages_after(5);
  assert(pages_after(100) == settled);
}
