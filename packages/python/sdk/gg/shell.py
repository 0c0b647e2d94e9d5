"""Run commands in the workspace."""

from dataclasses import dataclass

from wit_world.imports import shell as _binding

from gg._wire import call, operation


@dataclass(frozen=True)
class ShellResult:
    """How a command ended, and what it printed."""

    exit_code: int | None
    """Its exit status, or `None` if a signal ended it."""
    output: str
    """All of its standard output, then all of its standard error, then any note from gg."""
    truncated: bool
    """Whether that has only the end, as it does for an agent whose output is saved to files."""
    stdout: str
    """All of its standard output."""
    stderr: str
    """All of its standard error."""


@operation("shell.shell")
def run(command: str, *, timeout_secs: float | None = None, stdin: str | None = None) -> ShellResult:
    """Runs a command with `sh -c` in the workspace and waits for it to end.

    A command that exits with a failure does not raise, so check `exit_code`.

    ```
    result = gg.shell.run("make test", timeout_secs=600)
    if result.exit_code != 0:
        gg.views.open_text("test failures", result.output)
    ```

    Args:
        command: The shell command line.
        timeout_secs: Seconds until the command and its children are killed. The default is 120, and it never exceeds
            24 hours or the time that the run has left.
        stdin: Text for its standard input, which is otherwise empty.

    Raises:
        ApiError: `limit_exceeded`, with the output so far, on a timeout or past 64 MiB of output; `invalid_argument` if
            the timeout is not positive; and `io_error` if the command cannot be started.
    """
    return call(_binding.shell, command, timeout_secs, stdin)
