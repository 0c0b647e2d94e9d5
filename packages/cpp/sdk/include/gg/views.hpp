#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <gg/core.hpp>
#include <gg/files.hpp>

namespace gg {

/// Show yourself files and computed text.
///
/// A view has a label, holds more than printed output can, and is shown even if its program then fails.
///
/// <ggmodule>views</ggmodule>
namespace views {

/// Which part of a file to show.
struct file_options {
  /// The first line to show, counting from 1. The default is 1.
  std::optional<std::int64_t> offset;
  /// The most lines to show. The default is the rest of the file, or this agent's line cap if it has one.
  std::optional<std::int64_t> limit;
  /// Shows only this many characters of each line, from 1 to 65,536, and marks each cut. The returned text is not cut.
  std::optional<std::int64_t> max_line_chars;
};

/// Shows you a text file or an image, and returns what was read.
///
/// Of more than 65,536 bytes you see the start and the end, so open a large file a part at a time. An image is not
/// shown if it is over 8 MiB or you cannot see images; the call still succeeds, with `shown` false.
///
/// \code
/// gg::views::open_file("src/main.cpp", {.offset = 100, .limit = 60});
/// \endcode
///
/// \param path The file to show, relative to the workspace's root.
/// \param options The part to show.
/// \throws gg::core::api_error `not_found` if there is no such file; `limit_exceeded` past 64 MiB; and
/// `invalid_argument` if the offset is past the end or a number is out of range.
///
/// <ggop>views.open_file</ggop>
files::file_read open_file(std::string_view path, const file_options& options = {});

/// Shows you some text under a label.
///
/// \code
/// gg::views::open_text("entries", std::to_string(gg::files::list_dir().size()));
/// \endcode
///
/// \param label The view's name, of 1 to 200 bytes.
/// \param body The text, which may be empty. Of more than 65,536 bytes you see the start and the end. A byte that is
/// not UTF-8 is shown as U+FFFD.
/// \throws gg::core::api_error `invalid_argument` if the label is empty, and `limit_exceeded` if the label is too long
/// or this turn's bodies pass 8 MiB in all.
///
/// <ggop>views.open_text</ggop>
void open_text(std::string_view label, std::string_view body);

/// Shows you the documentation of a function, a type or a module.
///
/// It stays in your context, so opening it again adds nothing. A name that several entries share opens each of them.
///
/// \code
/// gg::views::open_docs_view("gg::files::edit_file");
/// \endcode
///
/// \param name The key that a search gave, or the end of one, such as `edit_file`.
/// \throws gg::core::api_error `not_found`, with the nearest names, if nothing that you can use has this name.
///
/// <ggop>views.open_docs_view</ggop>
void open_docs_view(std::string_view name);

/// Closes a view that you no longer need, to free room in your context.
///
/// \param selector A file's path, which closes every open part of it, or the label of a text or search view.
/// \returns How many views were closed, which is 0 if none matched.
/// \throws gg::core::api_error `invalid_argument` if the selector is empty.
///
/// <ggop>views.close</ggop>
std::size_t close(std::string_view selector);

} // namespace views
} // namespace gg
