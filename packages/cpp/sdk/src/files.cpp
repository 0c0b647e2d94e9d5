#include <gg/files.hpp>

#include "base64.hpp"
#include "call.hpp"
#include "take.hpp"

namespace gg {

files::file_read wire::take(const gg_sandbox_files_file_read_t& read) {
  if (read.tag == GG_SANDBOX_FILES_FILE_READ_TEXT) {
    const auto& text = read.val.text;
    return files::text_read{take(text.contents), text.first_line, text.last_line, text.total_lines, text.byte_truncated};
  }
  const auto& image = read.val.image;
  return files::image_read{take(image.media_type), take(image.label), image.bytes, image.shown, take(image.not_shown_reason)};
}

namespace files {

using wire::take;

static_assert(static_cast<int>(entry_kind::other) == GG_SANDBOX_FILES_ENTRY_KIND_OTHER,
              "entry_kind lists the WIT's kinds in the WIT's order");

file_read read_file(std::string_view path, const read_options& options) {
  const wire::call call("read_file");
  return take(call(gg_sandbox_files_read_file, call.text("path", path), call.count("offset", options.offset),
                   call.count("limit", options.limit), call.optional_text("encoding", options.encoding)));
}

std::uint64_t write_file(std::string_view path, std::string_view contents, const write_options& options) {
  const wire::call call("write_file");
  return call(gg_sandbox_files_write_file, call.text("path", path), call.text("contents", contents),
              call.optional_text("encoding", options.encoding));
}

void edit_file(std::string_view path, std::string_view old_string, std::string_view new_string, const edit_options& options) {
  const wire::call call("edit_file");
  call(gg_sandbox_files_edit_file, call.text("path", path), call.text("old_string", old_string), call.text("new_string", new_string),
       options.replace_all, call.optional_text("encoding", options.encoding));
}

std::string read_bytes(std::string_view path, const bytes_options& options) {
  const wire::call call("read_bytes");
  return wire::from_base64(take(call(gg_sandbox_files_read_bytes, call.text("path", path), call.position("offset", options.offset),
                                     call.count("limit", options.limit))));
}

std::uint64_t write_bytes(std::string_view path, std::string_view data) {
  const wire::call call("write_bytes");
  const std::string encoded = wire::to_base64(data);
  return call(gg_sandbox_files_write_bytes, call.text("path", path), call.text("data", encoded));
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

std::vector<std::string> glob(std::string_view pattern, const glob_options& options) {
  const wire::call call("glob");
  return take(call(gg_sandbox_files_glob, call.text("pattern", pattern), call.optional_text("path", options.path), options.skip_ignored));
}

file_stat stat(std::string_view path) {
  const wire::call call("stat");
  const auto found = call(gg_sandbox_files_stat, call.text("path", path));
  return {static_cast<entry_kind>(found.kind), found.size, found.mode, found.modified, take(found.link_target)};
}

void copy(std::string_view source, std::string_view destination, const copy_options& options) {
  const wire::call call("copy");
  call(gg_sandbox_files_copy, call.text("source", source), call.text("destination", destination), options.overwrite);
}

void move(std::string_view source, std::string_view destination, const move_options& options) {
  const wire::call call("move");
  call(gg_sandbox_files_move, call.text("source", source), call.text("destination", destination), options.overwrite);
}

void remove(std::string_view path, const remove_options& options) {
  const wire::call call("remove");
  call(gg_sandbox_files_remove, call.text("path", path), options.recursive);
}

void make_dir(std::string_view path) {
  const wire::call call("make_dir");
  call(gg_sandbox_files_make_dir, call.text("path", path));
}

void set_mode(std::string_view path, std::uint32_t mode) {
  const wire::call call("set_mode");
  call(gg_sandbox_files_set_mode, call.text("path", path), mode);
}

} // namespace files
} // namespace gg
