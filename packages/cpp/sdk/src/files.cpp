#include <gg/files.hpp>

#include "call.hpp"
#include "take.hpp"

namespace gg {

files::file_read wire::take(const gg_sandbox_files_file_read_t& read) {
  if (read.tag == GG_SANDBOX_FILES_FILE_READ_TEXT) {
    const auto& text = read.val.text;
    return files::text_read{take(text.contents), text.first_line, text.last_line, text.total_lines, text.byte_truncated};
  }
  const auto& image = read.val.image;
  return files::image_read{take(image.media_type), take(image.label), image.bytes, image.shown,
                           take(image.not_shown_reason)};
}

namespace files {

using wire::take;

static_assert(static_cast<int>(entry_kind::other) == GG_SANDBOX_FILES_ENTRY_KIND_OTHER,
              "entry_kind lists the WIT's kinds in the WIT's order");

file_read read_file(std::string_view path, const read_options& options) {
  const wire::call call("read_file");
  return take(call(gg_sandbox_files_read_file, call.text("path", path), call.count("offset", options.offset),
                   call.count("limit", options.limit)));
}

std::uint64_t write_file(std::string_view path, std::string_view contents) {
  const wire::call call("write_file");
  return call(gg_sandbox_files_write_file, call.text("path", path), call.text("contents", contents));
}

void edit_file(std::string_view path, std::string_view old_string, std::string_view new_string) {
  const wire::call call("edit_file");
  call(gg_sandbox_files_edit_file, call.text("path", path), call.text("old_string", old_string),
       call.text("new_string", new_string));
}

std::vector<dir_entry> list_dir(std::string_view path) {
  const wire::call call("list_dir");
  const auto entries = call(gg_sandbox_files_list_dir, guest_option_string_t{true, call.text("path", path)});
  return take(entries, [](const auto& entry) { return dir_entry{take(entry.name), static_cast<entry_kind>(entry.kind)}; });
}

std::string tree(const tree_options& options) {
  const wire::call call("tree");
  return take(call(gg_sandbox_files_tree, call.optional_text("path", options.path), call.count("depth", options.depth)));
}

std::vector<search_match> search(std::string_view query, const search_options& options) {
  const wire::call call("search");
  const auto matches = call(gg_sandbox_files_search, call.text("query", query), call.optional_text("path", options.path),
                            call.count("limit", options.limit));
  return take(matches, [](const auto& match) { return search_match{take(match.path), match.line, take(match.text)}; });
}

} // namespace files
} // namespace gg
