"""A `gg exec --stdio` process, and the lines that pass to and from it."""

from __future__ import annotations

import contextlib
import itertools
import json
import os
import subprocess
import threading
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gg_sandbox._errors import CancelledError, ExitedError, SandboxError, UsageError

if TYPE_CHECKING:
    from typing_extensions import Self

BINARY = os.path.join(os.path.dirname(__file__), "gg")

Message = dict[str, Any]
# It hears, on the reading thread, of a request's calls and then of its answer. It must neither block nor send.
Listener = Callable[[Message], None]

_MAX_LINE = (16 << 20) - 4
_ERRORS = {"usage": UsageError, "canceled": CancelledError, "exited": ExitedError}
_GRACE_SECONDS = 10
_ENCODER = json.JSONEncoder(ensure_ascii=False)


def checked(answer: Message) -> Message:
    """Returns an answer, or raises it if it is an error."""
    if answer["type"] == "error":
        raise _ERRORS.get(answer["code"], SandboxError)(answer["error"])
    return answer


def encode(message: Message, value: bytes = b"") -> bytes:
    """Makes a line of a message, with a "value" that is JSON already."""
    line = _ENCODER.encode(message).encode(errors="backslashreplace")
    if value:
        line = b'%s,"value":%s}' % (line[:-1], value)
    if len(line) > _MAX_LINE:
        raise UsageError(f"a message to gg must be under 16 MiB, and this one has {len(line):,} bytes")
    return line + b"\n"


class _Reader:
    """It holds nothing of the Runtime, so that gg's input closes if that is dropped."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process = process
        self.lock = threading.Lock()
        self.listeners: dict[int, Listener] = {}
        self.ending = ""

    def read(self) -> None:
        assert self.process.stdout
        try:
            with self.process.stdout as lines:
                for line in lines:
                    if line.endswith(b"\n"):
                        self._deliver(json.loads(line.decode()))
        finally:
            status = self.process.wait()
            with self.lock:
                self.ending = f"gg was killed by signal {-status}" if status < 0 else f"gg exited with status {status}"
            while self.listeners:
                self.listeners.popitem()[1]({"type": "error", "code": "exited", "error": self.ending})

    def _deliver(self, message: Message) -> None:
        listener = (
            self.listeners.pop(message["id"], None) if "id" in message else self.listeners.get(message.get("run", 0))
        )
        if listener:
            listener(message)


class Runtime:
    """One gg process, in which many sandboxes can run side by side. A sandbox that is given none starts its own.

    Args:
        binary: The gg to start, in place of this package's.
    """

    def __init__(self, binary: str | os.PathLike[str] = BINARY) -> None:
        theirs, ours = os.pipe()
        self._input = os.fdopen(ours, "wb", buffering=0)
        try:
            # In a session of its own, so that Ctrl-C at a terminal is the host's to handle.
            process = subprocess.Popen(
                [binary, "exec", "--stdio"], stdin=theirs, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as error:
            self._input.close()
            raise SandboxError(f"cannot start gg: {error}") from error
        finally:
            os.close(theirs)
        self._writing = threading.Lock()
        self._numbers = itertools.count(1)
        self._reader = _Reader(process)
        self._thread = threading.Thread(target=self._reader.read, name="gg", daemon=True)
        self._thread.start()
        _running.add(self)

    @property
    def pid(self) -> int:
        """The id of gg's process."""
        return self._reader.process.pid

    def close(self) -> None:
        """Stops every program, removes the sandboxes' temporary files and waits for gg to end."""
        if self in _running:
            _running.discard(self)
            self._reader.process.terminate()
            self._thread.join(_GRACE_SECONDS)
            self._reader.process.kill()
            self._thread.join()
            with self._writing:
                self._input.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _number(self) -> int:
        return next(self._numbers)

    def _request(self, message: Message, listener: Listener) -> None:
        """Sends a message that has an id. The listener is sure to hear an answer."""
        line = encode(message)
        with self._reader.lock:
            if self._reader.ending:
                raise ExitedError(self._reader.ending)
            self._reader.listeners[message["id"]] = listener
        self._send(line)

    def _send(self, line: bytes) -> None:
        # If gg has gone, the reader says so.
        with self._writing, contextlib.suppress(BrokenPipeError):
            rest = memoryview(line)
            while rest and not self._input.closed:
                rest = rest[self._input.write(rest) :]

    def _disown(self) -> None:
        """A forked child lets go of the pipes, which would keep gg alive after its host."""
        assert self._reader.process.stdout
        with open(os.devnull, "r+b") as nothing:
            for pipe in self._input, self._reader.process.stdout:
                if not pipe.closed:
                    os.dup2(nothing.fileno(), pipe.fileno(), inheritable=False)
        self._writing, self._reader.lock = threading.Lock(), threading.Lock()
        self._reader.ending = "this sandbox belongs to the process that this one was forked from"


_running: weakref.WeakSet[Runtime] = weakref.WeakSet()


def _after_fork() -> None:
    while _running:
        _running.pop()._disown()


os.register_at_fork(after_in_child=_after_fork)
