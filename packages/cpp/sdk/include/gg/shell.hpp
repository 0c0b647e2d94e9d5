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

/// A command that `run_async` has begun.
struct pending_command {
  /// The number of its call in this program.
  unsigned call;

  /// Waits for this command to end.
  ///
  /// \throws gg::core::api_error Whatever `run` would, and `not_found` if its result has been taken before.
  ///
  /// <ggop-alias>shell.shell</ggop-alias>
  shell_result get() const;
};

/// What a background command has done since it was last read.
struct progress {
  /// Its new output, with both streams in the order that they were written, then any note from gg.
  std::string output;
  /// Whether it, or anything that it started, is still running.
  bool running;
  /// Its exit status, or nothing while it runs and if it was stopped or a signal ended it.
  std::optional<int> exit_code;
};

/// What to wait for before reading a background command.
struct wait_options {
  /// A text to wait for in the new output, such as `Listening on`. The wait also ends if the command does.
  std::optional<std::string> until;
  /// The most seconds to wait. The default is 30 with a text to wait for, and otherwise 0.
  std::optional<double> timeout_secs;
};

/// Runs a command with bash in the workspace and waits for it to end.
///
/// A command that exits with a failure does not throw, so check `exit_code`. `run_async` lets several run at once.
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

/// Begins a command and returns at once, so that several can run at the same time.
///
/// In all else it is like `run`. The command is killed if the program ends first.
///
/// \param command The shell command line.
/// \param timeout_secs Seconds until the command and its children are killed. The default is 120.
/// \param input Text for its standard input, which is otherwise empty.
/// \throws gg::core::api_error `limit_exceeded` if the program has made too many calls. Every other failure comes from
/// `get`.
///
/// <ggop-alias>shell.shell</ggop-alias>
pending_command run_async(std::string_view command, std::optional<double> timeout_secs = std::nullopt,
                          std::optional<std::string_view> input = std::nullopt);

/// Starts a command in the background, such as a server, and returns its id.
///
/// It runs until it ends, until you stop it, or until you end. Later commands can reach a port that it listens on.
/// Read it to wait until it is ready.
///
/// \code
/// int server = gg::shell::start("python3 -u -m http.server 8000");
/// gg::shell::read(server, {.until = "Serving"});
/// gg::views::open_text("page", gg::shell::run("curl -s localhost:8000").output);
/// \endcode
///
/// \param command The shell command line.
/// \throws gg::core::api_error `limit_exceeded` if 32 are running, and `io_error` if the command cannot be started.
///
/// <ggop>shell.start</ggop>
int start(std::string_view command);

/// Returns what a background command has printed since it was last read.
///
/// It first waits for a text, if one is given, or else for the command to end or the timeout to pass. Of output that
/// is not read, only the last 8 to 16 MiB is kept.
///
/// \param id The id that starting the command gave.
/// \param options What to wait for.
/// \throws gg::core::api_error `not_found` if there is no such command, and `limit_exceeded`, with the output so far,
/// if the text does not come in time.
///
/// <ggop>shell.read</ggop>
progress read(int id, const wait_options& options = {});

/// Ends a background command and all that it started.
///
/// They get SIGTERM, and are killed two seconds later. It returns the output that was not yet read.
///
/// \param id The id that starting the command gave.
/// \throws gg::core::api_error `not_found` if there is no such command.
///
/// <ggop>shell.stop</ggop>
progress stop(int id);

} // namespace shell
} // namespace gg
