"""The calls that have begun and not ended. The guest's event loop settles their futures."""

import asyncio
from collections.abc import Callable
from typing import Any

from componentize_py_types import Err
from wit_world.imports import overlap as _binding

from gg._wire import api_error

ToolCall = _binding.ToolCall
CommandCall = _binding.CommandCall

_futures: dict[int, Any] = {}
# The ends of plain calls, where an event loop further up the stack has taken them.
_taken: dict[int, Any] = {}

# The guest's thread pools set this. It returns the work that can go on during a plain call, if there is any.
meanwhile: Callable[[], Callable[[], None] | None] = lambda: None  # noqa: E731


def beside[R](
    others: Callable[[], None], tool: ToolCall | None, command: CommandCall | None, read: Callable[[Any], R]
) -> R:
    """Makes a call while `others` runs, and returns what `read` makes of its end."""
    try:
        begun = _binding.begin(tool, command)
        others()
        ended: Any = _taken.pop(begun, None) or _binding.wait(begun, None)
    except Err as refusal:
        failure = refusal.value
    else:
        if (failure := ended.failure) is None:
            return read(ended)
    raise api_error(failure)


async def outcome[R](tool: ToolCall | None, command: CommandCall | None, read: Callable[[Any], R]) -> R:
    """Makes a call while other tasks run, and returns what `read` makes of its end."""
    future = asyncio.get_running_loop().create_future()
    try:
        _futures[_binding.begin(tool, command)] = future
    except Err as refusal:
        failure = refusal.value
    else:
        ended = await future
        if (failure := ended.failure) is None:
            return read(ended)
    raise api_error(failure)


def settle_next(seconds: float | None) -> bool:
    """Waits for a call to end, for some seconds at most. Returns False at once if no task is waiting for one."""
    # A task that was cancelled leaves its call to run on.
    if all(future.done() for future in _futures.values()):
        return False
    if ended := _binding.wait(None, seconds):
        if (future := _futures.pop(ended.id, None)) is None:
            _taken[ended.id] = ended
        elif not future.done():
            future.set_result(ended)
    return True
