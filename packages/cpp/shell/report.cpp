#include "report.hpp"

#include <cstdint>

namespace gg_shell {
namespace {

uint8_t message[48 << 10];
size_t length;

// Percent-encodes, because a string that is not UTF-8 would trap on its way to the host.
[[gnu::noinline]] void append(std::string_view field) {
  constexpr std::string_view cut = "%E2%80%A6"; // an ellipsis
  constexpr size_t reserve = 64;                // for the ellipses and separators of every field
  for (uint8_t byte : field) {
    if (length > sizeof message - reserve) {
      length += cut.copy(reinterpret_cast<char *>(message + length), cut.size());
      break;
    }
    if (byte < 0x80 && byte != '%') {
      message[length++] = byte;
      continue;
    }
    message[length++] = '%';
    message[length++] = "0123456789ABCDEF"[byte >> 4];
    message[length++] = "0123456789ABCDEF"[byte & 15];
  }
}

} // namespace

void mark(const void *thrown) { gg_sandbox_feedback_mark_throw(reinterpret_cast<uintptr_t>(thrown)); }

void report(const failure &what) {
  if (!what.thrown) mark(nullptr);
  length = 0;
  append(what.event);
  append("\n");
  append(what.type);
  append("\n");
  append(what.text);

  gg_sandbox_feedback_program_error_t error = {};
  error.kind = what.kind;
  error.code = {what.code.has_value(), what.code.value_or(0)};
  error.message = {message, length};
  error.thrown = {true, static_cast<uint32_t>(reinterpret_cast<uintptr_t>(what.thrown))};
  gg_sandbox_feedback_report_error(&error);
}

void stop(const failure &what) {
  report(what);
  __builtin_trap();
}

} // namespace gg_shell
