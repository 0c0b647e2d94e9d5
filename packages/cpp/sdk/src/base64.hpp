// The form in which bytes cross the wire.
#pragma once

#include <string>
#include <string_view>

namespace gg::wire {

std::string to_base64(std::string_view bytes);

// For the host's text, which is well formed. It decodes in place.
std::string from_base64(std::string text);

} // namespace gg::wire
