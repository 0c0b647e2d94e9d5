"""What the plain and the async sandbox have in common."""

from __future__ import annotations

import contextlib
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextvars import ContextVar

from gg_sandbox._errors import ExitedError, UsageError
from gg_sandbox._runtime import Listener, Message, Runtime, checked, encode
from gg_sandbox._tools import Answerer, Approve, Approver, Function, Library, tools_of

Path = str | os.PathLike[str]

# The programs that wait for the current function.
_waiting: ContextVar[tuple[tuple[BaseSandbox, int], ...]] = ContextVar("gg_sandbox.waiting", default=())


class BaseSandbox:
    def __init__(
        self,
        language: str = "python",
        *,
        workspace: Path = ".",
        tools: Mapping[str, Sequence[Function] | Library] | None = None,
        allow: Sequence[str] = (),
        deny: Sequence[str] = (),
        ask: Sequence[str] = (),
        approve: Approve | None = None,
        timeout: float | None = None,
        memory: int | None = None,
        config: Path | None = None,
        mcp_config: Path | None = None,
        flags: Sequence[str] = (),
        runtime: Runtime | None = None,
    ) -> None:
        """Opens a sandbox.

        Args:
            language: The language of its programs, as `gg languages` lists them.
            workspace: The one folder that they can read and write.
            tools: Annotated functions, plain or async, by the name of the module that programs import them from.
            allow: Capabilities to grant, such as "shell".
            deny: Capabilities to withhold, such as "write-file".
            ask: Capabilities whose every call waits for `approve`.
            approve: Returns True to let such a call go ahead. It may be async.
            timeout: The seconds that a program may run for, by default 30.
            memory: The bytes that it may use, by default 256 MiB.
            config: A file of gg's settings, which these arguments beat.
            mcp_config: An mcpServers file, each of whose servers becomes a module.
            flags: Any other flags of `gg exec`.
            runtime: A gg process to share with other sandboxes.
        """
        if ask and approve is None:
            raise UsageError("`ask` needs an `approve` function to answer it")
        given = [f"--language={language}"]
        for flag, path in ("workspace", workspace), ("config", config), ("mcp-config", mcp_config):
            given += [] if path is None else [f"--{flag}={os.path.abspath(path)}"]
        for flag, names in ("allow", allow), ("deny", deny), ("ask", ask):
            given += [f"--{flag}={name}" for name in _listed(names)]
        given += [] if timeout is None else [f"--timeout={timeout:f}s"]
        given += [] if memory is None else [f"--memory={memory}"]

        self._owns_runtime, self._runtime = runtime is None, runtime or Runtime()
        self._name = str(self._runtime._number())
        self._closed = False
        self._programs: set[int] = set()
        self._approver = Approver(approve)
        self._tools: dict[tuple[str, str], Answerer] = {}
        try:
            libraries = [self._declare(name, library) for name, library in (tools or {}).items()]
            self._ready = self._ask("open", schema=1, forModel=True, flags=given + _listed(flags), libraries=libraries)
            self._opening()
        except BaseException:
            self._close()
            raise

    @property
    def runtime(self) -> Runtime:
        """The gg process that holds this sandbox."""
        return self._runtime

    def cancel(self) -> None:
        """Stops the running program and those that wait, whose `run` raises CancelledError. Any thread may call it."""
        for program in self._programs.copy():
            self._cancel(program)

    def _opening(self) -> None:
        """The constructor's last step."""

    def _opened(self, answer: Message) -> None:
        for warning in checked(answer).pop("warnings", ()):
            warnings.warn(warning, stacklevel=4)

    def _declare(self, name: str, functions: Sequence[Function] | Library) -> Message:
        library = functions if isinstance(functions, Library) else Library(functions)
        tools = tools_of(name, library)
        self._tools |= {(name, str(tool.declaration["name"])): tool for tool in tools}
        declared = [tool.declaration for tool in tools]
        return {"name": name, "description": library.description, "timeoutSecs": library.timeout, "tools": declared}

    def _answerer(self, question: Message) -> Answerer:
        return self._approver if question["type"] == "ask" else self._tools[question["library"], question["tool"]]

    def _request(self, number: int, kind: str, fields: Message, listener: Listener) -> None:
        if self._closed and kind != "close":
            raise UsageError("the sandbox is closed")
        self._runtime._request({"type": kind, "id": number, "sandbox": self._name, **fields}, listener)

    def _ask(self, kind: str, **fields: object) -> Future[Message]:
        answer: Future[Message] = Future()
        answer.set_running_or_notify_cancel()  # so that nobody can cancel it under the reader
        self._request(self._runtime._number(), kind, fields, answer.set_result)
        return answer

    @contextlib.contextmanager
    def _turn(self) -> Iterator[int]:
        """Numbers a program, and stops it if its caller leaves early."""
        if any(box is self and program in self._programs for box, program in _waiting.get()):
            raise UsageError("a tool cannot run a program in the sandbox that is waiting for it: open another")
        number = self._runtime._number()
        token = _waiting.set((*_waiting.get(), (self, number)))
        self._programs.add(number)
        try:
            yield number
        except BaseException:
            self._cancel(number)
            raise
        finally:
            self._programs.discard(number)
            _waiting.reset(token)

    def _cancel(self, program: int) -> None:
        self._runtime._send(encode({"type": "cancel", "id": program, "sandbox": self._name}))

    def _close(self) -> None:
        if self._closed:
            return
        self._closed = True
        try:
            with contextlib.suppress(ExitedError):
                self._ask("close").result()
        finally:
            if self._owns_runtime:
                self._runtime.close()


def _listed(words: Sequence[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)
