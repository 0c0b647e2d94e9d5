"""subprocess and os.system, by way of gg's shell and so under its grant.

`run` and `call` are one call of `shell.run`, and a Popen is a background command. The rest of subprocess is built on
those three.
"""

import contextlib
import io
import os
import subprocess
import sys
import time
import types
from collections.abc import Callable
from subprocess import DEVNULL, PIPE, STDOUT, CompletedProcess, TimeoutExpired
from typing import Any, Self

from gg_shell import library, messages
from gg_shell.command_line import CommandLine
from gg_shell.commands import DEFAULT_TIMEOUT, Command

# How long a wait goes before it passes on what the command has printed.
_GLANCE = 0.05
_SIGKILL, _SIGTERM = 9, 15
# These change nothing for a command that shares no descriptor, signal or terminal with the program.
_IDLE = {"close_fds", "restore_signals", "start_new_session", "process_group", "pipesize"}
_UNSUPPORTED = {"preexec_fn", "pass_fds", "startupinfo", "creationflags", "user", "group", "extra_groups", "umask"}


class _Input(io.RawIOBase):
    """Holds what is written, until it is closed."""

    def __init__(self, on_close: Callable[[], None]) -> None:
        self.data, self.taken, self._on_close = bytearray(), False, on_close

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self.taken:
            raise BrokenPipeError(messages.INPUT_IS_OVER)
        self.data += data
        return memoryview(data).nbytes

    def close(self) -> None:
        if not self.closed:
            super().close()
            self._on_close()

    def __del__(self) -> None:
        """A command does not begin merely because its Popen is collected."""


class _Output(io.RawIOBase):
    def __init__(self, more: Callable[[int], bytes]) -> None:
        self._more, self._offset, self._ready = more, 0, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._ready = self._ready or memoryview(self._more(self._offset))
        size = min(len(buffer), len(self._ready))
        buffer[:size], self._ready = self._ready[:size], self._ready[size:]
        self._offset += size
        return size


class _Process:
    """A command with its streams, not yet begun."""

    def __init__(
        self,
        args: Any,
        bufsize: int = -1,
        executable: Any = None,
        stdin: Any = None,
        stdout: Any = None,
        stderr: Any = None,
        *,
        shell: bool = False,
        cwd: Any = None,
        env: Any = None,
        universal_newlines: bool | None = None,
        text: bool | None = None,
        encoding: str | None = None,
        errors: str | None = None,
        **others: object,
    ) -> None:
        for name, value in others.items():
            if name not in _IDLE | _UNSUPPORTED:
                raise TypeError(f"Popen.__init__() got an unexpected keyword argument {name!r}")
            if name in _UNSUPPORTED and value not in (
                None,
                (),
                [],
                *{"umask": [-1], "creationflags": [0]}.get(name, []),
            ):
                raise ValueError(messages.unsupported_option(name))
        self.args, self.encoding, self.errors = args, encoding or "utf-8", errors or "strict"
        self.text_mode = bool(text or universal_newlines or encoding or errors)
        self._line = CommandLine(args, shell, executable, cwd, env)
        self._input = None if stdin in (None, PIPE, DEVNULL) else _read_all(stdin)
        self._targets, self._passed = {1: stdout, 2: stderr}, {1: 0, 2: 0}

    def _command(self) -> Command:
        return Command(self._line, self._input, merged=self._targets[2] == STDOUT)

    def _pass_on(self, command: Command) -> None:
        """Writes what is new of each stream that the program does not read itself."""
        for stream, target in self._targets.items():
            if target not in (PIPE, DEVNULL, STDOUT) and (data := command.output(stream, self._passed[stream])):
                self._passed[stream] += len(data)
                _write_all(stream if target is None else target, data)

    def _encode(self, data: Any) -> bytes:
        return bytes(data.encode(self.encoding, self.errors) if self.text_mode else memoryview(data))

    def _decode(self, data: bytes) -> str | bytes:
        if not self.text_mode:
            return data
        return data.decode(self.encoding, self.errors).replace("\r\n", "\n").replace("\r", "\n")

    def _captured(self, command: Command) -> list[bytes | None]:
        return [command.output(stream) if target == PIPE else None for stream, target in self._targets.items()]

    def complete(self, input: Any, timeout: float | None) -> CompletedProcess[Any]:
        if input is not None:
            self._input = self._encode(input)
        command, limit = self._command(), DEFAULT_TIMEOUT if timeout is None else timeout
        command.run(limit)
        self._pass_on(command)
        if command.status is None:
            raise TimeoutExpired(self.args, limit, *self._captured(command))
        streams = [None if data is None else self._decode(data) for data in self._captured(command)]
        return CompletedProcess(self.args, command.status, *streams)


class Popen(_Process):
    """A command in the background. With `stdin=PIPE` it begins once it has all of its input."""

    __class_getitem__ = classmethod(types.GenericAlias)  # type: ignore[var-annotated]

    def __init__(
        self, args: Any, bufsize: int = -1, executable: Any = None, stdin: Any = None, *rest: Any, **options: Any
    ) -> None:
        super().__init__(args, bufsize, executable, stdin, *rest, **options)
        self._running: Command | None = None
        self._written = _Input(self._begin) if stdin == PIPE else None
        self.stdin = self._written and self._wrap(self._written)
        self.stdout, self.stderr = self._reader(1), self._reader(2)
        if not self._written:
            self._begin()

    def _wrap(self, stream: Any) -> Any:
        return io.TextIOWrapper(stream, self.encoding, self.errors, write_through=True) if self.text_mode else stream

    def _reader(self, stream: int) -> Any:
        def more(offset: int) -> bytes:
            self._until(lambda command: bool(command.output(stream, offset)), None)
            return self._started().output(stream, offset)

        return self._wrap(io.BufferedReader(_Output(more))) if self._targets[stream] == PIPE else None

    def _begin(self) -> None:
        self._started()

    def _started(self) -> Command:
        if not self._running:
            if self._written:
                self._input, self._written.taken = bytes(self._written.data), True
            command = self._command()
            command.start()
            self._running = command
        return self._running

    def _until(self, ready: Callable[[Command], bool], timeout: float | None) -> None:
        command, limit = self._started(), DEFAULT_TIMEOUT if timeout is None else timeout
        end = time.monotonic() + limit
        while command.status is None and not ready(command):
            left = end - time.monotonic()
            command.poll(min(left, max(_GLANCE, (limit - left) / 4)))
            self._pass_on(command)
            if left <= 0 and command.status is None and not ready(command):
                raise TimeoutExpired(self.args, limit, *self._captured(command))

    @property
    def returncode(self) -> int | None:
        return self._running.status if self._running else None

    def poll(self) -> int | None:
        with contextlib.suppress(TimeoutExpired):
            self.wait(0)
        return self.returncode

    def wait(self, timeout: float | None = None) -> int | None:
        self._until(lambda _: False, timeout)
        return self.returncode

    def communicate(self, input: Any = None, timeout: float | None = None) -> tuple[Any, Any]:
        if input and self.stdin:
            self.stdin.write(input)
        self.wait(timeout)
        out, err = (stream.read() if stream and not stream.closed else None for stream in (self.stdout, self.stderr))
        return out, err

    def send_signal(self, sig: int) -> None:
        if sig not in (_SIGKILL, _SIGTERM):
            raise ValueError(messages.unsupported_signal(sig))
        self.terminate()

    def terminate(self) -> None:
        self._started().stop()
        self._pass_on(self._started())

    kill = terminate

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.wait()


def _read_all(source: Any) -> bytes:
    try:
        descriptor = source if isinstance(source, int) else source.fileno()
    except io.UnsupportedOperation:
        # Another command's output has none.
        return bytes(getattr(source, "buffer", source).read())
    with open(descriptor, "rb", closefd=False) as file:
        return file.read()


def _write_all(target: Any, data: bytes) -> None:
    descriptor = target if isinstance(target, int) else target.fileno()
    if descriptor in (1, 2) and (printed := sys.__stdout__ if descriptor == 1 else sys.__stderr__):
        printed.flush()
    with open(descriptor, "wb", closefd=False) as file:
        file.write(data)


def run(
    *popenargs: Any,
    input: Any = None,
    capture_output: bool = False,
    timeout: float | None = None,
    check: bool = False,
    **options: Any,
) -> CompletedProcess[Any]:
    """Run command with arguments and return a CompletedProcess instance."""
    if input is not None and options.get("stdin") is not None:
        raise ValueError("stdin and input arguments may not both be used.")
    if capture_output:
        if options.get("stdout") is not None or options.get("stderr") is not None:
            raise ValueError("stdout and stderr arguments may not be used with capture_output.")
        options.update(stdout=PIPE, stderr=PIPE)
    completed = _Process(*popenargs, **options).complete(input, timeout)
    if check:
        completed.check_returncode()
    return completed


def call(*popenargs: Any, timeout: float | None = None, **options: Any) -> int:
    """Run command with arguments, wait for it, and return its exit status."""
    return _Process(*popenargs, **options).complete(None, timeout).returncode


def system(command: Any) -> int:
    """Execute the command in a subshell, and return its wait status."""
    status = call(os.fspath(command), shell=True)
    return status << 8 if status >= 0 else -status


def waitstatus_to_exitcode(status: int) -> int:
    """Convert a wait status to an exit code."""
    return -(status & 0x7F) or status >> 8


def _ask_nothing(platform: Any) -> None:
    """platform would run `file` and `uname`, which need the grant and describe another machine."""
    platform._syscmd_file = lambda target, default="": default
    platform._Processor.from_subprocess = lambda: None


def install() -> None:
    library.adapt("platform", _ask_nothing)
    vars(subprocess).update(Popen=Popen, run=run, call=call)
    vars(os).update(system=system, waitstatus_to_exitcode=waitstatus_to_exitcode)
    # For `[sys.executable, "-m", "pytest"]`. No file holds this interpreter, so a command finds the system's.
    sys.executable = "python3"
