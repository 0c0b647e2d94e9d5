// A std::string holds any bytes, but a string on the wire must be UTF-8.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gg::wire {

// The length of the longest prefix that is well-formed UTF-8.
std::size_t utf8_prefix(std::string_view bytes);

// Puts U+FFFD for each stray byte. It is for text that is only read, where a character split by substr should not
// cost the program its turn.
std::string repaired(std::string_view bytes);

} // namespace gg::wire
