"""The sandbox for code that blocks."""

from __future__ import annotations

import contextvars
import functools
import inspect
import os
import threading
from collections.abc import Awaitable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import TYPE_CHECKING

from gg_sandbox._base import BaseSandbox
from gg_sandbox._results import DocsPage, Result, page_of, result_of
from gg_sandbox._runtime import Message, checked
from gg_sandbox._tools import failure, success

if TYPE_CHECKING:
    import asyncio

    from typing_extensions import Self


class Sandbox(BaseSandbox):
    """Runs programs one at a time, each in a fresh guest. They share a workspace and a private /tmp.

    A plain tool runs on the thread that called `run`, unless that is busy with another. An async one runs on an
    event loop of this package's.
    """

    def run(self, program: str) -> Result:
        """Runs one whole program. Its own failure is in the result, and raises nothing."""
        with self._turn() as number:
            calls = _Calls(self)
            self._request(number, "run", {"program": program}, calls.hear)
            answer = calls.serve()
        return result_of(checked(answer))

    def guide(self) -> str:
        """Returns instructions that tell a model how to write a program for this sandbox."""
        return str(checked(self._ask("guide").result())["text"])

    def search_docs(self, query: str = "", *, module: str = "", offset: int = 0, limit: int = 20) -> DocsPage:
        """Searches what programs may use, the tools included. With no query and no module, it lists the modules."""
        return page_of(checked(self._ask("search", query=query, module=module, offset=offset, limit=limit).result()))

    def read_docs(self, key: str) -> str:
        """Returns the documentation of a module, a function or a type."""
        return str(checked(self._ask("read", key=key).result())["text"])

    def close(self) -> None:
        """Stops any program and removes the temporary files. A second call does nothing."""
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _opening(self) -> None:
        self._opened(self._ready.result())


class _Calls:
    """Answers the calls of one program."""

    def __init__(self, box: Sandbox) -> None:
        self._box = box
        self._context = contextvars.copy_context()
        self._inbox: SimpleQueue[Message] = SimpleQueue()
        # Held while the thread that called `run` has a call to answer.
        self._busy = threading.Lock()
        self._awaited: dict[int, Future[None]] = {}
        self._abandoned: set[int] = set()

    def hear(self, message: Message) -> None:
        if message["type"] == "abandon":
            self._abandoned.add(message["call"])
            if awaited := self._awaited.get(message["call"]):
                awaited.cancel()
        elif "call" not in message or self._busy.acquire(blocking=False):
            self._inbox.put(message)
        else:
            threading.Thread(target=self._context.copy().run, args=(self._answer_apart, message), daemon=True).start()

    def serve(self) -> Message:
        """Returns the program's answer."""
        try:
            while "call" in (message := self._inbox.get()):
                line = self._answer(message, Exception)
                self._busy.release()
                self._box._runtime._send(line)
            return message
        finally:
            for awaited in self._awaited.copy().values():
                awaited.cancel()

    def _answer_apart(self, question: Message) -> None:
        self._box._runtime._send(self._answer(question, BaseException))

    def _answer(self, question: Message, caught: type[BaseException]) -> bytes:
        """Returns the line to send, which is empty if the event loop will send it."""
        answerer, call = self._box._answerer(question), question["call"]
        try:
            value = answerer.begin(question)
        except caught as error:
            return failure(answerer, question, error)
        if not inspect.isawaitable(value):
            return success(answerer, question, value)
        import asyncio

        awaited = asyncio.run_coroutine_threadsafe(self._finish(question, value), _loop())
        self._awaited[call] = awaited
        awaited.add_done_callback(lambda _: self._awaited.pop(call))
        if call in self._abandoned:
            awaited.cancel()
        return b""

    async def _finish(self, question: Message, value: Awaitable[object]) -> None:
        answerer = self._box._answerer(question)
        try:
            line = success(answerer, question, await value)
        except BaseException as error:  # Even SystemExit, which would end the loop that all sandboxes share.
            line = failure(answerer, question, error)
        self._box._runtime._send(line)


_starting = threading.Lock()


def _loop() -> asyncio.AbstractEventLoop:
    with _starting:
        return _loop_of(os.getpid())


@functools.cache
def _loop_of(process: int) -> asyncio.AbstractEventLoop:
    """One loop for all, since a connection that an async tool keeps is tied to the loop that made it."""
    import asyncio

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="gg tools", daemon=True).start()
    return loop
