// What the host refuses, and what the wire could not carry, both arrive as an api_error.
#include <cassert>
#include <gg.hpp>

using enum gg::core::error_code;

gg::core::api_error failure(auto call) {
  try {
    call();
  } catch (const gg::core::api_error& error) {
    return error;
  }
  throw std::logic_error("the call succeeded");
}

int main() {
  auto missing = failure([] { gg::files::read_file("missing"); });
  assert(missing.code() == not_found && missing.operation() == "read_file" && missing.message().contains("missing"));
  assert(missing.what() == "read_file failed with not-found: " + missing.message());

  auto negative = failure([] { gg::views::open_file("a", {.offset = -1}); });
  assert(negative.code() == invalid_argument && negative.operation() == "open_file");
  assert(negative.message() == "offset must not be negative, but is -1");

  // A stray continuation, a cut character, overlong forms, a surrogate, and the first values past U+10FFFF.
  for (std::string bad : {"\x80", "\xE2\x82", "\xE2\x82!", "\xC0\xAF", "\xE0\x9F\xBF", "\xF0\x8F\xBF\xBF", "\xED\xA0\x80",
                          "\xF4\x90\x80\x80", "\xF5\x80\x80\x80"}) {
    auto error = failure([&] { gg::files::write_file("a", "é" + bad); });
    assert(error.code() == invalid_argument && error.message() == "contents must be UTF-8, but is not at byte offset 2");
  }
  gg::files::write_file("a", "\u0080\u07FF\u0800\uD7FF\uE000\U00010000\U0010FFFF");

  assert(failure([] { gg::session::request_changes({"fine", "\xFF"}); }).code() == invalid_argument);
  assert(failure([] { gg::session::request_changes({"one", "two"}); }).code() == unavailable);
  assert(failure(gg::session::approve).code() == unavailable);
}
