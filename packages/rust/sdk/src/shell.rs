//! Run commands in the workspace.

use std::time::Duration;

use crate::core::ApiError;
use crate::wire::host::{overlap, shell as host};
use crate::wire::{ended, located};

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

/// What a background command has done since it was last read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Its new output, with both streams in the order that they were written, then any note from gg.
    pub output: String,
    /// Whether it, or anything that it started, is still running.
    pub running: bool,
    /// Its exit status, or `None` while it runs and if it was stopped or a signal ended it.
    pub exit_code: Option<i32>,
}

/// Runs a command with bash in the workspace and waits for it to end.
///
/// A command that exits with a failure is still `Ok`, so check `success()` or `exit_code`. `run_with_stdin` gives
/// it an input, and `run_async` lets several run at once.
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
    wait_for(command, timeout, None)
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
    wait_for(command, timeout, Some(stdin))
}

#[track_caller]
fn wait_for(command: &str, timeout: Option<Duration>, stdin: Option<&str>) -> Result<ShellResult, ApiError> {
    located(host::shell(command, timeout.map(|timeout| timeout.as_secs_f64()), stdin)).map(result)
}

fn result(host::ShellResult { exit_code, output, truncated, stdout, stderr }: host::ShellResult) -> ShellResult {
    ShellResult { exit_code, output, truncated, stdout, stderr }
}

/// Begins a command and returns at once, so that several can run at the same time.
///
/// In all else it is like `run`. The command is killed if the program ends first.
///
/// # Arguments
///
/// * `command` - The shell command line.
/// * `timeout` - The time until the command and its children are killed, or `None` for 120 seconds.
///
/// # Errors
///
/// `LimitExceeded` if the program has made too many calls. Every other failure comes from `wait`.
#[doc(alias = "shell.shell")]
#[track_caller]
pub fn run_async(command: &str, timeout: Option<Duration>) -> Result<PendingCommand, ApiError> {
    let timeout_secs = timeout.map(|timeout| timeout.as_secs_f64());
    let call = overlap::CommandCall { command: command.into(), timeout_secs, stdin: None };
    located(overlap::begin(None, Some(&call))).map(|id| PendingCommand { id })
}

/// A command that `run_async` has begun.
#[derive(Debug)]
#[must_use]
pub struct PendingCommand {
    id: u32,
}

impl PendingCommand {
    /// Waits for this command to end.
    ///
    /// # Errors
    ///
    /// Those of `run`.
    #[doc(alias = "shell.shell")]
    #[track_caller]
    pub fn wait(self) -> Result<ShellResult, ApiError> {
        Ok(result(ended(self.id)?.ran.expect("a command has a result")))
    }
}

/// Starts a command in the background, such as a server, and returns its id.
///
/// It runs until it ends, until you stop it, or until you end. Later commands can reach a port that it listens on.
/// Read it to wait until it is ready.
///
/// # Arguments
///
/// * `command` - The shell command line.
///
/// # Errors
///
/// `LimitExceeded` if 32 are running, and `IoError` if the command cannot be started.
///
/// # Examples
///
/// ```
/// let server = shell::start("python3 -u -m http.server 8000")?;
/// shell::read(server, Some("Serving"), None)?;
/// views::open_text("page", &shell::run("curl -s localhost:8000", None)?.output)?;
/// ```
#[doc(alias = "shell.start")]
#[track_caller]
pub fn start(command: &str) -> Result<u32, ApiError> {
    located(host::start(command))
}

/// Returns what a background command has printed since it was last read.
///
/// It first waits for a text, if one is given, or else for the command to end or the timeout to pass. Of output that
/// is not read, only the last 8 to 16 MiB is kept.
///
/// # Arguments
///
/// * `id` - The id that starting the command gave.
/// * `until` - A text to wait for in the new output, such as `Listening on`. The wait also ends if the command does.
/// * `timeout` - The longest to wait, or `None` for 30 seconds with a text to wait for, and otherwise no time.
///
/// # Errors
///
/// `NotFound` if there is no such command, and `LimitExceeded`, with the output so far, if the text does not come in
/// time.
#[doc(alias = "shell.read")]
#[track_caller]
pub fn read(id: u32, until: Option<&str>, timeout: Option<Duration>) -> Result<Progress, ApiError> {
    located(host::read(id, until, timeout.map(|timeout| timeout.as_secs_f64()))).map(progress)
}

/// Ends a background command and all that it started.
///
/// They get SIGTERM, and are killed two seconds later. It returns the output that was not yet read.
///
/// # Arguments
///
/// * `id` - The id that starting the command gave.
///
/// # Errors
///
/// `NotFound` if there is no such command.
#[doc(alias = "shell.stop")]
#[track_caller]
pub fn stop(id: u32) -> Result<Progress, ApiError> {
    located(host::stop(id)).map(progress)
}

fn progress(host::Progress { output, running, exit_code }: host::Progress) -> Progress {
    Progress { output, running, exit_code }
}
