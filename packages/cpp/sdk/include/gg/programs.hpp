#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gg/core.hpp>

namespace gg {

/// Fetch a program that you wrote earlier, and run it again with changes.
///
/// To mend a long program, patch its source as a string instead of writing it all out again.
///
/// <ggmodule>programs</ggmodule>
namespace programs {

/// One program that the library holds.
struct history_entry {
  /// The id that it was given when you submitted it.
  std::string id;
  /// The turn in which it ran.
  std::size_t turn;
  /// How many lines its source has.
  std::size_t lines;
  /// How many characters its source has.
  std::size_t chars;
  /// Whether it succeeded.
  bool ok;
  /// Why it failed, if it did.
  std::optional<std::string> error;

  /// Returns this program's source.
  ///
  /// <ggop-alias>programs.get</ggop-alias>
  std::string source() const;
};

/// Lists your earlier programs that the library still holds, oldest first.
///
/// Those that failed are listed too. The one that is running is not.
///
/// <ggop>programs.history</ggop>
std::vector<history_entry> history();

/// Returns the source of an earlier program.
///
/// If that program asked for a rerun, this is the source that ran in its place.
///
/// \param id The id that the program was given when you submitted it.
/// \throws gg::core::api_error `not_found` if the library does not hold it. The message lists the ids that it holds.
///
/// <ggop>programs.get</ggop>
std::string get(std::string_view id);

/// Has another program run when this one ends, in the same turn.
///
/// The new source takes this program's id in the library. It is skipped if this program fails, ends the session, or is
/// itself the third rerun in a row.
///
/// \code
/// std::string source = gg::programs::get("k3x9");
/// source.replace(source.find("reprot"), 6, "report");
/// gg::programs::rerun(source);
/// \endcode
///
/// \param source A whole program.
/// \throws gg::core::api_error `invalid_argument` if the source is blank, and `refused` if this program has asked
/// already.
///
/// <ggop>programs.rerun</ggop>
void rerun(std::string_view source);

} // namespace programs
} // namespace gg
