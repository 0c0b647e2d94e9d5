#include "base64.hpp"

#include <cstdint>

namespace gg::wire {

constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string to_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  char* out = text.data();
  std::uint32_t bits = 0;
  int held = 0;
  for (const unsigned char byte : bytes) {
    bits = bits << 8 | byte;
    for (held += 8; held >= 6; held -= 6) *out++ = digits[bits >> (held - 6) & 63];
  }
  if (held > 0) *out = digits[bits << (6 - held) & 63];
  return text;
}

std::string from_base64(std::string text) {
  std::uint8_t values[256] = {};
  for (std::size_t i = 0; i < digits.size(); ++i) values[static_cast<unsigned char>(digits[i])] = i;
  char* out = text.data();
  std::uint32_t bits = 0;
  int held = 0;
  for (const unsigned char digit : text) {
    if (digit == '=') break;
    bits = bits << 6 | values[digit];
    if (held += 6; held >= 8) *out++ = static_cast<char>(bits >> (held -= 8));
  }
  text.resize(out - text.data());
  return text;
}

} // namespace gg::wire
