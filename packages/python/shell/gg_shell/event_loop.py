"""An event loop for asyncio. The usual one wakes itself through a pair of sockets, and there are none."""

import asyncio
import time
from typing import Any

_A_DAY = 24 * 60 * 60


class _Timers:
    def select(self, timeout: float | None) -> list[object]:
        # With no timer pending nothing can ever happen, and the sleep ends in the program's timeout.
        time.sleep(_A_DAY if timeout is None else timeout)
        return []


class _EventLoop(asyncio.BaseEventLoop):
    _selector = _Timers()

    def _process_events(self, events: list[object]) -> None:
        """There is no I/O to have events."""

    def _write_to_self(self) -> None:
        """There is no other thread to wake this one."""


def install() -> None:
    events: Any = asyncio.events
    type(events._get_event_loop_policy())._loop_factory = _EventLoop
    vars(asyncio).update(EventLoop=_EventLoop, SelectorEventLoop=_EventLoop)
