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
  /// Whether a view of these lines left out their middle. The text here is always whole.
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
  /// The whole line, without its line end.
  std::string text;
};

/// What is known of a file or a directory.
struct file_stat {
  /// What it is.
  entry_kind kind;
  /// Its size in bytes.
  std::uint64_t size;
  /// Its permission bits, such as `0644`.
  std::uint32_t mode;
  /// When it was last changed, in seconds since 1970.
  double modified;
  /// Where it points, if the path is a symbolic link.
  std::optional<std::string> link_target;
};

/// Which lines of a file to read, and how.
struct read_options {
  /// The first line to read, counting from 1. The default is 1.
  std::optional<std::int64_t> offset;
  /// The most lines to read. The default is the rest of the file.
  std::optional<std::int64_t> limit;
  /// The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else UTF-8.
  std::optional<std::string> encoding;
};

/// How to store a text.
struct write_options {
  /// The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else UTF-8.
  std::optional<std::string> encoding;
};

/// How much to replace, and how to read the file.
struct edit_options {
  /// Replaces every occurrence, of which there must be at least one.
  bool replace_all = false;
  /// The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else UTF-8.
  std::optional<std::string> encoding;
};

/// Which bytes of a file to read.
struct bytes_options {
  /// How many bytes to skip. The default is 0.
  std::optional<std::int64_t> offset;
  /// The most bytes to read. The default is the rest of the file.
  std::optional<std::int64_t> limit;
};

/// Where a pattern starts, and what it leaves out.
struct glob_options {
  /// The directory where the pattern starts. The default is the workspace's root.
  std::optional<std::string> path;
  /// Leaves out whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes.
  bool skip_ignored = false;
};

/// What a copy does about its destination.
struct copy_options {
  /// Replaces files that exist, and merges a directory into one that exists.
  bool overwrite = false;
};

/// What a move does about its destination.
struct move_options {
  /// Replaces a file that is at the destination.
  bool overwrite = false;
};

/// How much to delete.
struct remove_options {
  /// Also deletes all that a directory holds.
  bool recursive = false;
};

/// Where a tree starts and how deep it goes.
struct tree_options {
  /// The directory to draw. The default is the workspace's root.
  std::optional<std::string> path;
  /// How many levels to draw. The default is 2.
  std::optional<std::int64_t> depth;
};

/// Where to search and how many matches to return.
struct search_options {
  /// The directory or file to search. The default is the whole workspace.
  std::optional<std::string> path;
  /// The most matches to return. The default is all of them.
  std::optional<std::int64_t> limit;
};

/// Reads a text file into the program, without showing it to you.
///
/// It returns all that was asked for, up to 64 MiB, or fails. A byte order mark is left out of the text.
///
/// \code
/// auto read = gg::files::read_file("src/main.cpp", {.offset = 40, .limit = 20});
/// std::string text = std::get<gg::files::text_read>(read).contents;
/// \endcode
///
/// \param path The file to read.
/// \param options The lines to read, and the encoding.
/// \returns The text, or a description if the file is an image.
/// \throws gg::core::api_error `not_found` if there is no such file; `invalid_argument` if its bytes do not decode or
/// the offset is past its end; and `limit_exceeded` past 64 MiB.
///
/// <ggop>files.read_file</ggop>
file_read read_file(std::string_view path, const read_options& options = {});

/// Creates a text file, or replaces all that it holds.
///
/// Missing parent directories are made. An existing file keeps its byte order mark and the encoding that it declares,
/// and its permissions, owner and links.
///
/// \param path The file to write.
/// \param contents Its whole text, in UTF-8.
/// \param options The encoding to store it in.
/// \returns The number of bytes written.
/// \throws gg::core::api_error `refused` if the file is read-only; `conflict` if another agent has changed it since you
/// read it; and `invalid_argument` if the encoding cannot hold the text.
///
/// <ggop>files.write_file</ggop>
std::uint64_t write_file(std::string_view path, std::string_view contents, const write_options& options = {});

/// Replaces the one occurrence of a string in a file, or all of them.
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
/// \param options Whether to replace all, and the encoding.
/// \throws gg::core::api_error `not_found` if the file or the text is missing; `conflict`, with the count, if the text
/// occurs more than once and not all are to be replaced; and `refused` if the file is read-only.
///
/// <ggop>files.edit_file</ggop>
void edit_file(std::string_view path, std::string_view old_string, std::string_view new_string, const edit_options& options = {});

/// Reads the bytes of any file, exactly as they are stored.
///
/// It returns fewer than the limit only where the file ends.
///
/// \param path The file to read.
/// \param options The bytes to read.
/// \throws gg::core::api_error `not_found` if there is no such file, and `limit_exceeded` past 64 MiB.
///
/// <ggop>files.read_bytes</ggop>
std::string read_bytes(std::string_view path, const bytes_options& options = {});

/// Creates a file from bytes, or replaces all that it holds.
///
/// Missing parent directories are made. An existing file keeps its permissions, owner and links.
///
/// \param path The file to write.
/// \param data All of its bytes.
/// \returns The number of bytes written.
/// \throws gg::core::api_error `refused` if the file is read-only, and `conflict` if another agent has changed it since
/// you read it.
///
/// <ggop>files.write_bytes</ggop>
std::uint64_t write_bytes(std::string_view path, std::string_view data);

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
/// It returns every match unless a limit is given, and fails past 100,000. Binary files and `.git` are skipped, as is
/// whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes.
///
/// \code
/// auto matches = gg::files::search("TODO|FIXME", {.path = "src"});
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

/// Finds the files and directories whose paths match a pattern.
///
/// `*` and `?` match within a name, hidden ones too, and `**` matches any number of directories. `[ab]` and `{js,ts}`
/// give choices. No wildcard enters `.git` or a symbolic link.
///
/// \code
/// auto sources = gg::files::glob("**/*.cpp", {.skip_ignored = true});
/// \endcode
///
/// \param pattern The pattern, such as `src/**/*.json`. One that ends in `/` matches only directories.
/// \param options Where it starts, and whether to skip what is ignored.
/// \returns The paths from the workspace's root, sorted.
/// \throws gg::core::api_error `invalid_argument` if the pattern is malformed, and `limit_exceeded` past 200,000 paths.
///
/// <ggop>files.glob</ggop>
std::vector<std::string> glob(std::string_view pattern, const glob_options& options = {});

/// Gives the kind, size, permissions and time of a file or directory.
///
/// A symbolic link is followed, unless it leads nowhere in the workspace.
///
/// \param path The file or directory to describe.
/// \throws gg::core::api_error `not_found` if the path does not exist.
///
/// <ggop>files.stat</ggop>
file_stat stat(std::string_view path);

/// Copies a file or a whole directory, with its permissions.
///
/// Missing parent directories are made. Symbolic links inside a directory are copied as links.
///
/// \param source The file or directory to copy.
/// \param destination The copy's own path, not the directory to put it in.
/// \param options Whether to overwrite.
/// \throws gg::core::api_error `not_found` if the source is missing, and `conflict` if the destination exists and is
/// not to be overwritten.
///
/// <ggop>files.copy</ggop>
void copy(std::string_view source, std::string_view destination, const copy_options& options = {});

/// Moves or renames a file or a directory.
///
/// Missing parent directories are made.
///
/// \param source The file or directory to move.
/// \param destination Its whole new path, not the directory to put it in.
/// \param options Whether to overwrite.
/// \throws gg::core::api_error `not_found` if the source is missing, and `conflict` if the destination is a directory,
/// or exists and is not to be overwritten.
///
/// <ggop>files.move</ggop>
void move(std::string_view source, std::string_view destination, const move_options& options = {});

/// Deletes a file or a directory.
///
/// Of a symbolic link, only the link is deleted.
///
/// \param path What to delete.
/// \param options Whether to delete what a directory holds.
/// \throws gg::core::api_error `not_found` if the path does not exist, and `conflict` if a directory is not empty and
/// the removal is not recursive.
///
/// <ggop>files.remove</ggop>
void remove(std::string_view path, const remove_options& options = {});

/// Makes a directory, and any parents that it lacks.
///
/// It is no error if the directory exists.
///
/// \param path The directory to make.
/// \throws gg::core::api_error `conflict` if a file is in the way.
///
/// <ggop>files.make_dir</ggop>
void make_dir(std::string_view path);

/// Sets the permissions of a file or directory, as `chmod` does.
///
/// \param path The file or directory to change.
/// \param mode The permission bits, such as `0755`.
/// \throws gg::core::api_error `not_found` if the path does not exist, and `invalid_argument` if the mode has other
/// bits than the nine permissions.
///
/// <ggop>files.set_mode</ggop>
void set_mode(std::string_view path, std::uint32_t mode);

} // namespace files
} // namespace gg
