//! Run commands in the workspace.

use std::time::Duration;

use crate::core::ApiError;
use crate::wire::host::shell as host;
use crate::wire::located;

/// How a command ended, and what it printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShellResult {
    /// Its exit status, or `None` if a signal ended it.
    pub exit_code: Option<i32>,
    /// All of its standard output, then all of its standard error, then any note from gg.
    pub output: String,
    /// Whether that has only the end, as it does for an agent whose output is saved to files.
    pub truncated: bool,
    /// All of its standard output.
    pub stdout: String,
    /// All of its standard error.
    pub stderr: String,
}

impl ShellResult {
    /// Whether the exit status is 0.
    pub fn success(&self) -> bool {
        self.exit_code == Some(0)
    }
}

/// Runs a command with `sh -c` in the workspace and waits for it to end.
///
/// A command that exits with a failure is still `Ok`, so check `success()` or `exit_code`. `run_with_stdin` gives
/// it an input.
///
/// # Arguments
///
/// * `command` - The shell command line.
/// * `timeout` - The time until the command and its children are killed, or `None` for 120 seconds. It never exceeds
///   24 hours or the time that the run has left.
///
/// # Errors
///
/// `LimitExceeded`, with the output so far, on a timeout or past 64 MiB of output; `InvalidArgument` if the timeout is
/// zero; and `IoError` if the command cannot be started.
///
/// # Examples
///
/// ```
/// let result = shell::run("make test", Some(std::time::Duration::from_secs(600)))?;
/// if !result.success() {
///     views::open_text("test failures", &result.output)?;
/// }
/// ```
#[doc(alias = "shell.shell")]
#[track_caller]
pub fn run(command: &str, timeout: Option<Duration>) -> Result<ShellResult, ApiError> {
    start(command, timeout, None)
}

/// Runs a command with some text as its standard input.
///
/// In all else it is like `run`.
///
/// # Arguments
///
/// * `command` - The shell command line.
/// * `stdin` - The text for its standard input.
/// * `timeout` - The time until the command and its children are killed, or `None` for 120 seconds.
///
/// # Errors
///
/// `LimitExceeded`, with the output so far, on a timeout or past 64 MiB of output; `InvalidArgument` if the timeout is
/// zero; and `IoError` if the command cannot be started.
#[doc(alias = "shell.shell")]
#[track_caller]
pub fn run_with_stdin(command: &str, stdin: &str, timeout: Option<Duration>) -> Result<ShellResult, ApiError> {
    start(command, timeout, Some(stdin))
}

#[track_caller]
fn start(command: &str, timeout: Option<Duration>, stdin: Option<&str>) -> Result<ShellResult, ApiError> {
    let host::ShellResult { exit_code, output, truncated, stdout, stderr } =
        located(host::shell(command, timeout.map(|timeout| timeout.as_secs_f64()), stdin))?;
    Ok(ShellResult { exit_code, output, truncated, stdout, stderr })
}
