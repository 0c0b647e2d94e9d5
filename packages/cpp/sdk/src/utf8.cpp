#include "utf8.hpp"

namespace gg::wire {
namespace {

// The length of the well-formed character at the start of a non-empty range, or 0 (Unicode, table 3-7).
std::size_t character_length(const unsigned char* bytes, std::size_t size) {
  const unsigned char lead = bytes[0];
  if (lead < 0x80) return 1;
  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || length > size) return 0;

  // The second byte's range rules out overlong forms, surrogates and anything past U+10FFFF.
  const unsigned char low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const unsigned char high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (bytes[1] < low || bytes[1] > high) return 0;
  for (std::size_t i = 2; i < length; ++i) {
    if ((bytes[i] & 0xC0) != 0x80) return 0;
  }
  return length;
}

} // namespace

std::size_t utf8_prefix(std::string_view bytes) {
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  std::size_t valid = 0;
  while (valid < bytes.size()) {
    const std::size_t length = character_length(data + valid, bytes.size() - valid);
    if (length == 0) break;
    valid += length;
  }
  return valid;
}

std::string repaired(std::string_view bytes) {
  std::string text;
  for (;;) {
    const std::size_t valid = utf8_prefix(bytes);
    text.append(bytes, 0, valid);
    if (valid == bytes.size()) return text;
    text.append("\uFFFD");
    bytes.remove_prefix(valid + 1);
  }
}

} // namespace gg::wire
