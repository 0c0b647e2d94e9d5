"""Run commands in the workspace."""

from collections.abc import Coroutine
from dataclasses import dataclass
from typing import Any

from wit_world.imports import shell as _binding

from gg import _pending
from gg._wire import call, lower, operation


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


@dataclass(frozen=True)
class Progress:
    """What a background command has done since it was last read."""

    output: str
    """Its new output, with both streams in the order that they were written, then any note from gg."""
    running: bool
    """Whether it, or anything that it started, is still running."""
    exit_code: int | None
    """Its exit status, or `None` while it runs and if it was stopped or a signal ended it."""


@operation("shell.shell")
def run(command: str, *, timeout_secs: float | None = None, stdin: str | None = None) -> ShellResult:
    """Runs a command with bash in the workspace and waits for it to end.

    A command that exits with a failure does not raise, so check `exit_code`. `await gg.shell.run.aio(...)` takes the
    same arguments, and lets several commands run at once under asyncio.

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
    if others := _pending.meanwhile():
        return _pending.beside(others, None, _command(command, timeout_secs, stdin), _ran)
    return call(_binding.shell, command, timeout_secs, stdin)


def _command(*arguments: object) -> _pending.CommandCall:
    return _pending.CommandCall(*lower(_binding.shell, *arguments))


def _ran(ended: Any) -> ShellResult:
    result: ShellResult = ended.ran
    return result


def _run_aio(
    command: str, *, timeout_secs: float | None = None, stdin: str | None = None
) -> Coroutine[object, object, ShellResult]:
    return _pending.outcome(None, _command(command, timeout_secs, stdin), _ran)


vars(run).update(aio=_run_aio)


@operation("shell.start")
def start(command: str) -> int:
    """Starts a command in the background, such as a server, and returns its id.

    It runs until it ends, until you stop it, or until you end. Later commands can reach a port that it listens on.
    Read it to wait until it is ready.

    ```
    server = gg.shell.start("python3 -u -m http.server 8000")
    gg.shell.read(server, until="Serving")
    gg.views.open_text("page", gg.shell.run("curl -s localhost:8000").output)
    ```

    Args:
        command: The shell command line.

    Raises:
        ApiError: `limit_exceeded` if 32 are running, and `io_error` if the command cannot be started.
    """
    return call(_binding.start, command)


@operation("shell.read")
def read(id: int, *, until: str | None = None, timeout_secs: float | None = None) -> Progress:
    """Returns what a background command has printed since it was last read.

    It first waits for a text, if one is given, or else for the command to end or the timeout to pass. Of output that
    is not read, only the last 8 to 16 MiB is kept.

    Args:
        id: The id that starting the command gave.
        until: A text to wait for in the new output, such as `Listening on`. The wait also ends if the command does.
        timeout_secs: The most seconds to wait. The default is 30 with a text to wait for, and otherwise 0.

    Raises:
        ApiError: `not_found` if there is no such command, and `limit_exceeded`, with the output so far, if the text
            does not come in time.
    """
    return call(_binding.read, id, until, timeout_secs)


@operation("shell.stop")
def stop(id: int) -> Progress:
    """Ends a background command and all that it started.

    They get SIGTERM, and are killed two seconds later. It returns the output that was not yet read.

    Args:
        id: The id that starting the command gave.

    Raises:
        ApiError: `not_found` if there is no such command.
    """
    return call(_binding.stop, id)
