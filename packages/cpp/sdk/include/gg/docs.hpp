#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gg/core.hpp>

namespace gg {

/// Find the functions and types that you can use, and put away documentation that you have read.
///
/// <ggmodule>docs</ggmodule>
namespace docs {

/// What a piece of documentation describes.
enum class doc_kind {
  /// A module.
  module,
  /// A function.
  function,
  /// A type.
  type,
};

/// One entry that a search of the documentation found.
struct doc_hit {
  /// Its qualified name, which opens its documentation.
  std::string key;
  /// What it is.
  doc_kind kind;
  /// The id of its module, such as `files`.
  std::string module;
  /// Its name without the module.
  std::string name;
  /// One line on what it is for.
  std::string summary;
  /// A function's signature or a type's declaration, on one line. It is empty for a module.
  std::string signature;
};

/// One page of what a search of the documentation found.
struct doc_page {
  /// How many entries match, on all pages.
  std::size_t total;
  /// How many were skipped before this page.
  std::size_t offset;
  /// This page's entries, best first.
  std::vector<doc_hit> hits;
};

/// Which documentation to search, and which page to return.
struct doc_filters {
  /// Keeps what is in any of these modules, given by id (`files`) or by path.
  std::vector<std::string> modules;
  /// Keeps the type of this name and the functions that use it.
  std::optional<std::string> type;
  /// Keeps one kind of entry.
  std::optional<doc_kind> kind;
  /// How many hits to skip. The default is 0.
  std::optional<std::int64_t> offset;
  /// The most hits to return. The default is 20.
  std::optional<std::int64_t> limit;
};

/// Searches the documentation of all that you can call, and shows you each hit with its signature.
///
/// Everyday words such as "grep" work, and the best match comes first. Filters alone list all that they
/// keep. The hits replace the last search's in the view `search results`. To read one in full, pass its key to
/// `gg::views::open_docs_view`.
///
/// \code
/// gg::docs::search("replace text");
/// gg::docs::search({.modules = {"views"}});
/// \endcode
///
/// \param query Words to look for, in any letter case. Part of a word matches too.
/// \param filters What to keep, and the page.
/// \throws gg::core::api_error `invalid_argument` if there is neither a query nor a filter, or the limit is 0.
///
/// <ggop>docs.search</ggop>
doc_page search(std::string_view query, const doc_filters& filters = {});

/// Searches the documentation of all that you can call, and shows you each hit with its signature.
///
/// \param filters What to list, and the page.
///
/// <ggop>docs.search</ggop>
doc_page search(const doc_filters& filters);

/// Closes one documentation view, to free room in your context.
///
/// The views of a function's types stay open.
///
/// \param key The name that the view was opened by.
/// \returns How many views were closed, which is 0 if it was not open.
/// \throws gg::core::api_error `invalid_argument` if the key is blank.
///
/// <ggop>docs.close</ggop>
std::size_t close(std::string_view key);

/// Closes every documentation view, and no view of another kind.
///
/// \returns How many views were closed.
///
/// <ggop>docs.close_all</ggop>
std::size_t close_all();

} // namespace docs
} // namespace gg
