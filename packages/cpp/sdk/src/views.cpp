#include <gg/views.hpp>

#include "call.hpp"
#include "take.hpp"
#include "utf8.hpp"

namespace gg::views {

files::file_read open_file(std::string_view path, const file_options& options) {
  const wire::call call("open_file");
  return wire::take(call(gg_sandbox_views_open_file, call.text("path", path), call.count("offset", options.offset),
                         call.count("limit", options.limit), call.count("max_line_chars", options.max_line_chars)));
}

void open_text(std::string_view label, std::string_view body) {
  const wire::call call("open_text");
  call(gg_sandbox_views_open_text, call.text("label", label), call.text("body", wire::repaired(body)));
}

void open_docs_view(std::string_view name) {
  const wire::call call("open_docs_view");
  call(gg_sandbox_views_open_docs_view, call.text("name", name));
}

std::size_t close(std::string_view selector) {
  const wire::call call("close");
  return call(gg_sandbox_views_close, call.text("selector", selector));
}

} // namespace gg::views
