#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <gg/core.hpp>

namespace gg {

/// Run commands in the workspace.
///
/// <ggmodule>shell</ggmodule>
namespace shell {

/// How a command ended, and what it printed.
struct shell_result {
  /// Its exit status, or nothing if a signal ended it.
  std::optional<int> exit_code;
  /// Its standard output followed by its standard error. Of a long output only the end is kept, at most 16 KiB.
  std::string output;
  /// Whether the start of the output is missing.
  bool truncated;
};

/// Runs a command with `sh -c` in the workspace and waits for it to end.
///
/// A command that exits with a failure does not throw, so check `exit_code`.
///
/// \code
/// auto result = gg::shell::run("make test", 600);
/// if (result.exit_code != 0) gg::views::open_text("test failures", result.output);
/// \endcode
///
/// \param command The shell command line.
/// \param timeout_secs Seconds until the command and its children are killed. The default is 120, and it never exceeds
/// 24 hours or the time that the run has left.
/// \throws gg::core::api_error `limit_exceeded`, with the output so far, on a timeout; `invalid_argument` if the timeout
/// is not positive; and `io_error` if the command cannot be started.
///
/// <ggop>shell.shell</ggop>
shell_result run(std::string_view command, std::optional<double> timeout_secs = std::nullopt);

} // namespace shell
} // namespace gg
