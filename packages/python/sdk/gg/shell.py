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
    """Its standard output followed by its standard error. Of a long output only the end is kept, at most 16 KiB."""
    truncated: bool
    """Whether the start of the output is missing."""


@operation("shell.shell")
def run(command: str, *, timeout_secs: float | None = None) -> ShellResult:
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

    Raises:
        ApiError: `limit_exceeded`, with the output so far, on a timeout; `invalid_argument` if the timeout is not
            positive; and `io_error` if the command cannot be started.
    """
    return call(_binding.shell, command, timeout_secs)
