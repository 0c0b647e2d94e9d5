#include "take.hpp"

namespace gg::wire {

std::string take(const guest_string_t& text) {
  if (text.len == 0) return {}; // Its pointer was never allocated.
  std::string copy(reinterpret_cast<const char*>(text.ptr), text.len);
  std::free(text.ptr);
  return copy;
}

std::vector<std::string> take(const guest_list_string_t& texts) {
  return take(texts, [](const guest_string_t& text) { return take(text); });
}

} // namespace gg::wire
