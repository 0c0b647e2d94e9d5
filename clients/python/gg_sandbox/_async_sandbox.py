"""The sandbox for asyncio. That is imported on first need, since it takes as long as gg takes to start."""

from __future__ import annotations

import contextlib
import inspect
from typing import TYPE_CHECKING

from gg_sandbox._base import BaseSandbox
from gg_sandbox._results import DocsPage, Result, page_of, result_of
from gg_sandbox._runtime import Message, checked
from gg_sandbox._tools import failure, success

if TYPE_CHECKING:
    from typing_extensions import Self


class AsyncSandbox(BaseSandbox):
    """Sandbox for asyncio. An async tool runs on the caller's loop and a plain one in a thread.

    Cancelling the task that awaits `run` stops the program.
    """

    async def run(self, program: str) -> Result:
        """Runs one whole program. Its own failure is in the result, and raises nothing."""
        import asyncio

        await self._open()
        loop, inbox = asyncio.get_running_loop(), asyncio.Queue[Message]()
        calls: dict[int, asyncio.Task[None]] = {}

        def hear(message: Message) -> None:
            with contextlib.suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(inbox.put_nowait, message)

        async def answer(question: Message) -> None:
            try:
                self._runtime._send(await self._answer(question))
            finally:
                del calls[question["call"]]

        with self._turn() as number:
            self._request(number, "run", {"program": program}, hear)
            try:
                while "call" in (message := await inbox.get()):
                    if message["type"] != "abandon":
                        calls[message["call"]] = loop.create_task(answer(message))
                    elif task := calls.get(message["call"]):
                        task.cancel()
            finally:
                for task in calls.values():
                    task.cancel()
        return result_of(checked(message))

    async def guide(self) -> str:
        """Returns instructions that tell a model how to write a program for this sandbox."""
        return str((await self._look_up("guide"))["text"])

    async def search_docs(self, query: str = "", *, module: str = "", offset: int = 0, limit: int = 20) -> DocsPage:
        """Searches what programs may use, the tools included. With no query and no module, it lists the modules."""
        return page_of(await self._look_up("search", query=query, module=module, offset=offset, limit=limit))

    async def read_docs(self, key: str) -> str:
        """Returns the documentation of a module, a function or a type."""
        return str((await self._look_up("read", key=key))["text"])

    async def close(self) -> None:
        """Stops any program and removes the temporary files. A second call does nothing."""
        import asyncio

        await asyncio.to_thread(self._close)

    async def __aenter__(self) -> Self:
        try:
            await self._open()
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _open(self) -> None:
        import asyncio

        self._opened(self._ready.result() if self._ready.done() else await asyncio.wrap_future(self._ready))

    async def _look_up(self, kind: str, **fields: object) -> Message:
        import asyncio

        await self._open()
        return checked(await asyncio.wrap_future(self._ask(kind, **fields)))

    async def _answer(self, question: Message) -> bytes:
        import asyncio

        answerer = self._answerer(question)
        try:
            value = answerer.begin(question) if answerer.is_async else await asyncio.to_thread(answerer.begin, question)
            return success(answerer, question, await value if inspect.isawaitable(value) else value)
        except Exception as error:
            return failure(answerer, question, error)
