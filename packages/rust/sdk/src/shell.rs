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
    /// Its standard output followed by its standard error. Of a long output only the end is kept, at most 16 KiB.
    pub output: String,
    /// Whether the start of the output is missing.
    pub truncated: bool,
}

impl ShellResult {
    /// Whether the exit status is 0.
    pub fn success(&self) -> bool {
        self.exit_code == Some(0)
    }
}

/// Runs a command with `sh -c` in the workspace and waits for it to end.
///
/// A command that exits with a failure is still `Ok`, so check `success()` or `exit_code`.
///
/// # Arguments
///
/// * `command` - The shell command line.
/// * `timeout` - The time until the command and its children are killed, or `None` for 120 seconds. It never exceeds
///   24 hours or the time that the run has left.
///
/// # Errors
///
/// `LimitExceeded`, with the output so far, on a timeout; `InvalidArgument` if the timeout is zero; and `IoError` if
/// the command cannot be started.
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
    let host::ShellResult { exit_code, output, truncated } =
        located(host::shell(command, timeout.map(|timeout| timeout.as_secs_f64())))?;
    Ok(ShellResult { exit_code, output, truncated })
}
