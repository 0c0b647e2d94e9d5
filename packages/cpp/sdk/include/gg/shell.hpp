#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include <gg/core.hpp>

// This C library puts parentheses round these names, so that no member could have them. glibc's does not.
#undef stdout
#undef stderr
#define stdout stdout
#define stderr stderr

namespace gg {

/// Run commands in the workspace.
///
/// <ggmodule>shell</ggmodule>
namespace shell {

/// How a command ended, and what it printed.
struct shell_result {
  /// Its exit status, or nothing if a signal ended it.
  std::optional<int> exit_code;
  /// All of its standard output, then all of its standard error, then any note from gg.
  std::string output;
  /// Whether that has only the end, as it does for an agent whose output is saved to files.
  bool truncated;
  /// All of its standard output.
  std::string stdout;
  /// All of its standard error.
  std::string stderr;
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
/// \param input Text for its standard input, which is otherwise empty.
/// \throws gg::core::api_error `limit_exceeded`, with the output so far, on a timeout or past 64 MiB of output;
/// `invalid_argument` if the timeout is not positive; and `io_error` if the command cannot be started.
///
/// <ggop>shell.shell</ggop>
shell_result run(std::string_view command, std::optional<double> timeout_secs = std::nullopt,
                 std::optional<std::string_view> input = std::nullopt);

} // namespace shell
} // namespace gg
