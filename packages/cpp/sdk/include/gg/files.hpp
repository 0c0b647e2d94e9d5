#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <gg/core.hpp>

namespace gg {

/// Read, write, list and search the files of the workspace.
///
/// A relative path starts at the workspace's root. A path that leads outside the workspace, whether by `..`, by being
/// absolute or through a symbolic link, fails with `refused`, and an empty one with `invalid_argument`. Results go to
/// the program alone: open a view to see one.
///
/// <ggmodule>files</ggmodule>
namespace files {

/// The lines that were read from a text file.
struct text_read {
  /// The text of those lines, with no line numbers or footer added.
  std::string contents;
  /// The number of the first line read, counting from 1.
  std::size_t first_line;
  /// The number of the last line read.
  std::size_t last_line;
  /// How many lines the whole file has.
  std::size_t total_lines;
  /// Whether `contents` was cut short at 256 KiB.
  bool byte_truncated;
};

/// A description of a PNG, JPEG, GIF or WebP file, without its pixels.
struct image_read {
  /// The format, such as `image/png`.
  std::string media_type;
  /// The name that the image is shown under.
  std::string label;
  /// The size of the file.
  std::uint64_t bytes;
  /// Whether the image was put in front of you, which only opening a view does.
  bool shown;
  /// Why it was not shown.
  std::optional<std::string> not_shown_reason;
};

/// What a file held: text or an image.
///
/// Take the text with `std::get<gg::files::text_read>(read).contents`, or use `std::get_if` when it may be an image.
using file_read = std::variant<text_read, image_read>;

/// What a directory entry is.
enum class entry_kind {
  /// A regular file.
  file,
  /// A directory.
  directory,
  /// Anything else.
  other,
};

/// One entry of a directory.
struct dir_entry {
  /// Its name, without the directory's path.
  std::string name;
  /// What it is.
  entry_kind kind;
};

/// One line that matched a search.
struct search_match {
  /// The file's path in the workspace.
  std::string path;
  /// The line's number, counting from 1.
  std::size_t line;
  /// The line. Past 200 characters it is cut, with a note of how many are missing.
  std::string text;
};

/// Which lines of a file to read.
struct read_options {
  /// The first line to read, counting from 1. The default is 1.
  std::optional<std::int64_t> offset;
  /// The most lines to read. The default is the rest of the file, or this agent's line cap if it has one.
  std::optional<std::int64_t> limit;
};

/// Where a tree starts and how deep it goes.
struct tree_options {
  /// The directory to draw. The default is the workspace's root.
  std::optional<std::string> path;
  /// How many levels to draw. The default is 2, and more than 10 counts as 10.
  std::optional<std::int64_t> depth;
};

/// Where to search and how many matches to return.
struct search_options {
  /// The directory or file to search. The default is the whole workspace.
  std::optional<std::string> path;
  /// The most matches to return. The default is 50, and more than 200 counts as 200.
  std::optional<std::int64_t> limit;
};

/// Reads a file into the program, without showing it to you.
///
/// One call returns at most 256 KiB. When `last_line` is less than `total_lines`, read on from a later offset.
///
/// \code
/// auto read = gg::files::read_file("src/main.cpp", {.offset = 40, .limit = 20});
/// std::string text = std::get<gg::files::text_read>(read).contents;
/// \endcode
///
/// \param path The file to read.
/// \param options The lines to read.
/// \returns The text, or a description if the file is an image.
/// \throws gg::core::api_error `not_found` if there is no such file, and `invalid_argument` if the offset is past its
/// end or a number is negative.
///
/// <ggop>files.read_file</ggop>
file_read read_file(std::string_view path, const read_options& options = {});

/// Creates a text file, or replaces all that it holds.
///
/// Missing parent directories are made. The write is atomic, and an existing file keeps its permissions.
///
/// \param path The file to write.
/// \param contents Its whole text, in UTF-8.
/// \returns The number of bytes written.
/// \throws gg::core::api_error `invalid_argument` if the text is not UTF-8, and `io_error` if it cannot be written.
///
/// <ggop>files.write_file</ggop>
std::uint64_t write_file(std::string_view path, std::string_view contents);

/// Replaces the one occurrence of a string in a file.
///
/// Every other byte stays as it was. Text written with plain newlines also matches a file with CRLF line ends, which
/// the file keeps.
///
/// \code
/// gg::files::edit_file("config.ini", "retries = 3", "retries = 5");
/// \endcode
///
/// \param path The file to change.
/// \param old_string The exact text to replace, not a pattern. Include enough of its surroundings to make it unique.
/// \param new_string The text to put in its place.
/// \throws gg::core::api_error `not_found` if the file or the text is missing, and `conflict`, with the count, if the
/// text occurs more than once.
///
/// <ggop>files.edit_file</ggop>
void edit_file(std::string_view path, std::string_view old_string, std::string_view new_string);

/// Lists the entries of one directory, sorted by name.
///
/// \param path The directory to list. The default is the workspace's root.
/// \throws gg::core::api_error `not_found` if there is no such directory.
///
/// <ggop>files.list_dir</ggop>
std::vector<dir_entry> list_dir(std::string_view path = ".");

/// Draws the files under a directory as indented text.
///
/// Each level is indented by two spaces, and a directory's name ends with `/`. A directory at the last level says how
/// many entries it hides. `.git` is left out, as is whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes.
/// The text stops at 1,000 lines or 16 KiB, and says so when it does.
///
/// \code
/// gg::views::open_text("layout", gg::files::tree({.path = "src", .depth = 3}));
/// \endcode
///
/// \param options The directory and the depth.
/// \throws gg::core::api_error `not_found` if the path does not exist, and `invalid_argument` if it is not a directory
/// or the depth is less than 1.
///
/// <ggop>files.tree</ggop>
std::string tree(const tree_options& options = {});

/// Finds the lines that match a regular expression.
///
/// There is no paging: a result as long as the limit may be incomplete, so narrow the path or the pattern. Binary files
/// and `.git` are skipped, as is whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes.
///
/// \code
/// auto matches = gg::files::search("TODO|FIXME", {.path = "src", .limit = 200});
/// \endcode
///
/// \param query The regular expression, which is tried on each line by itself.
/// \param options Where to search, and the most matches to return.
/// \returns The matches, ordered by path and then by line.
/// \throws gg::core::api_error `invalid_argument` if the pattern is blank or malformed, and `not_found` if the path does
/// not exist.
///
/// <ggop>files.search</ggop>
std::vector<search_match> search(std::string_view query, const search_options& options = {});

} // namespace files
} // namespace gg
