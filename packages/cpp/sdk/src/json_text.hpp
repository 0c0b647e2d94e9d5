// JSON's spelling of single values.
#pragma once

#include <string>
#include <string_view>

#include <gg/json.hpp>

namespace gg::wire {

void append_quoted(std::string& out, std::string_view text);

// Digits that read back as the same finite number.
std::string number_text(double value);

// A value in a few words, for an error.
std::string glimpse(const json& value);

} // namespace gg::wire
