#include <cassert>
#include <gg/memories.hpp>

int main() {
  const auto usage = gg::memories::create_memory("menu", "Drinks", "Tea.");
  assert(usage.index_chars == 15 && usage.max_index_chars == 700);
  assert(!usage.max_count && !usage.max_total_chars);
}
