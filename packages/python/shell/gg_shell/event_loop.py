"""An event loop for asyncio. The usual one wakes itself through a pair of sockets, and there are none."""

import asyncio
import time
from typing import Any, NoReturn

from gg._pending import settle_next
from gg_shell import messages, pools

_A_DAY = 24 * 60 * 60


class _Selector:
    def select(self, timeout: float | None) -> list[object]:
        # A pool's work waits until no task can run, so that more of it overlaps.
        if timeout != 0 and pools.run_next():
            return []
        if not settle_next(timeout):
            # With no timer pending nothing can ever happen, and the sleep ends in the program's timeout.
            time.sleep(_A_DAY if timeout is None else timeout)
        return []


class _EventLoop(asyncio.BaseEventLoop):
    _selector = _Selector()

    async def shutdown_default_executor(self, timeout: float | None = None) -> None:
        """The usual one waits in a thread."""
        if executor := vars(self)["_default_executor"]:
            executor.shutdown()

    async def _make_subprocess_transport(self, *_: object, **__: object) -> NoReturn:
        raise NotImplementedError(messages.NO_ASYNC_PROCESSES)

    def _process_events(self, events: list[object]) -> None:
        """There is no I/O to have events."""

    def _write_to_self(self) -> None:
        """There is no other thread to wake this one."""


def install() -> None:
    events: Any = asyncio.events
    type(events._get_event_loop_policy())._loop_factory = _EventLoop
    vars(asyncio).update(EventLoop=_EventLoop, SelectorEventLoop=_EventLoop)
