#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gg/core.hpp>

namespace gg {

/// Make room in your context, and find again what you put away.
///
/// <ggmodule>context</ggmodule>
namespace context {

/// What a call took out of your context.
struct reclaim {
  /// How many messages and views went.
  std::size_t items;
  /// About how many tokens they took up.
  std::size_t reclaimed_tokens;
  /// The files whose views were among them.
  std::vector<std::string> paths;
  /// The same, as a sentence.
  std::string detail;
};

/// A run of turns, with both ends included.
struct turn_span {
  /// The number of the first turn.
  std::int64_t from;
  /// The number of the last.
  std::int64_t to;
};

/// One archived message that a search found.
struct archive_hit {
  /// Its place in the archive. A later one has a higher number.
  std::size_t seq;
  /// The role that it had in the conversation, such as `user`.
  std::string role;
  /// Its whole text.
  std::string text;
};

/// What a search of the archive found.
struct archive_search {
  /// Whether nothing has been archived yet.
  bool archive_empty;
  /// Every message that matches, newest first.
  std::vector<archive_hit> hits;
};

/// Drops the views of one file, or of all files, from your context.
///
/// Every page and every earlier copy goes. The file itself is not touched.
///
/// \param path The file. Leave it out to drop the views of every file.
/// \throws gg::core::api_error `invalid_argument` if the path is blank, and `refused` if it is outside the workspace.
///
/// <ggop>context.evict_file_view</ggop>
reclaim evict_file_view(std::optional<std::string_view> path = std::nullopt);

/// Moves the results of earlier turns out of your context, into an archive that you can search.
///
/// Your own messages of those turns are discarded. The turn in hand is never archived.
///
/// \code
/// gg::context::archive_thread({{.from = 1, .to = 6}, {.from = 9, .to = 9}});
/// \endcode
///
/// \param spans From 1 to 32 runs of turns, which may overlap.
/// \throws gg::core::api_error `invalid_argument` if there are no spans or too many, or one ends before it starts.
///
/// <ggop>context.archive_thread</ggop>
reclaim archive_thread(const std::vector<turn_span>& spans);

/// Finds the archived messages that hold some text.
///
/// To see a hit yourself, open its text as a view.
///
/// \param query The exact text to look for, in any letter case.
/// \throws gg::core::api_error `invalid_argument` if the query is blank.
///
/// <ggop>context.search_archive</ggop>
archive_search search_archive(std::string_view query);

/// Replaces the conversation so far with your summary of it, once this turn is over.
///
/// Your tasks, your memories, the skills that you have read and all loaded code stay. If you call this twice, the last
/// call counts.
///
/// \code
/// gg::context::compact("The parser is written. Two tests of quoting still fail.", {"src/parser.c"});
/// \endcode
///
/// \param summary All that you will need in order to carry on, in at most 64 KiB.
/// \param files The paths of up to 64 files to show you afresh afterwards.
/// \throws gg::core::api_error `invalid_argument` if the summary is blank, and `limit_exceeded` if either argument is
/// too long.
///
/// <ggop>context.compact</ggop>
void compact(std::string_view summary, const std::vector<std::string>& files = {});

} // namespace context
} // namespace gg
