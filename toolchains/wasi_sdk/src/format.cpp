// The run-time engine of std::format, compiled once into libc++.a instead of into every program that formats.
// assemble.sh declares this overload in <format>, where it beats the template that it forwards to.
#include <format>

std::format_context::iterator std::__format::__vformat_to(format_parse_context &&parse, format_context &&context) {
  return std::__format::__vformat_to<format_parse_context, format_context>(std::move(parse), std::move(context));
}
