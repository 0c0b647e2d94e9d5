"""Tells the host how a program failed."""

import contextlib
import signal
import sys
import traceback
from collections.abc import Iterator
from types import FrameType, ModuleType
from typing import Any, NoReturn

from wit_world.imports import core, feedback

import gg
from gg._wire import legible
from gg_shell import frames, library, messages, modules

# The signal that builder/patches.py raises.
TICK = 30

# Freed on a failure, so that there is room to report one of memory. Its pages are never touched.
_reserve = [bytes(2 << 20)]
_set_recursion_limit = sys.setrecursionlimit


def flush(*streams: Any) -> None:
    for stream in streams:
        # The program may have closed or replaced a stream.
        with contextlib.suppress(Exception):
            stream.flush()


def halt(status: int) -> NoReturn:
    flush(sys.__stdout__, sys.__stderr__)
    feedback.exit(status)
    raise AssertionError("exit returned")


def stop(kind: feedback.ErrorKind, frame: FrameType | None, before: str = "", after: str = "") -> NoReturn:
    """Ends the program where it stands. Nothing is raised, so nothing can be caught."""
    at(kind, frame, before, after)
    halt(1)


def at(kind: feedback.ErrorKind, frame: FrameType | None, before: str = "", after: str = "") -> None:
    """Reports a failure at a frame. The caller then halts."""
    _make_room()
    stack = frames.AuthoredStack(traceback.extract_stack(frame))
    location = frames.innermost(stack)
    _send(kind, before + (messages.STACK + "".join(stack.format()) if location else "") + after, location)


def uncaught(error: BaseException) -> None:
    _make_room()
    if isinstance(error, SystemExit):
        _exited(error)
        return
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False, compact=True)
    location = _place_of_syntax_error(error) or frames.innermost(summary.stack)
    for link in _chain(summary):
        stack = frames.AuthoredStack(link.stack)
        link.stack = stack if stack.format() else frames.AuthoredStack()
    kind, advice = _classify(error)
    code = core.ErrorCode[error.code.name] if isinstance(error, gg.ApiError) else None
    _send(kind, "".join(summary.format()) + advice, location, code)


def _make_room() -> None:
    _reserve.clear()
    _set_recursion_limit(2000)
    # A timeout must not interrupt the report of another failure. The host still holds the deadline.
    signal.signal(TICK, signal.SIG_IGN)


def _exited(error: SystemExit) -> None:
    status, words = (error.code or 0, "") if isinstance(error.code, int | None) else (1, str(error.code))
    if status:
        stack = frames.AuthoredStack(traceback.extract_tb(error.__traceback__))
        text = messages.exit_status(int(status)) + messages.STACK + "".join(stack.format()) + words
        _send(feedback.ErrorKind.OTHER, text, frames.innermost(stack))


def _send(
    kind: feedback.ErrorKind, text: str, location: feedback.Location | None, code: core.ErrorCode | None = None
) -> None:
    feedback.report_error(feedback.ProgramError(kind, code, legible(text), location, None))


def _chain(summary: traceback.TracebackException) -> Iterator[traceback.TracebackException]:
    pending = [summary]
    while pending:
        link = pending.pop()
        yield link
        pending += filter(None, [link.__cause__, link.__context__, *(link.exceptions or [])])


def _place_of_syntax_error(error: BaseException) -> feedback.Location | None:
    if isinstance(error, SyntaxError) and error.filename == frames.PROGRAM and error.lineno:
        return feedback.Location(frames.PROGRAM, max(error.lineno, 1), max(error.offset or 0, 0))
    return None


def _classify(error: BaseException) -> tuple[feedback.ErrorKind, str]:
    """Returns an exception's kind, and what gg can add to its words."""
    kinds = feedback.ErrorKind
    match error:
        case gg.ApiError():
            return kinds.API_FAILURE, ""
        case MemoryError():
            return kinds.OUT_OF_MEMORY, ""
        case NameError(name=name):
            return kinds.UNKNOWN_NAME, messages.forgot_import(name) if name in ("gg", modules.PACKAGE) else ""
        case AttributeError(obj=ModuleType(__name__=str(name))) | ImportError(name=str(name)) if _in_sdk(name):
            return kinds.UNKNOWN_NAME, _members(sys.modules.get(name, gg))
        case AttributeError(obj=ModuleType(__name__=str(name))) | ImportError(name=str(name)) if modules.advice(name):
            return kinds.UNKNOWN_NAME, modules.advice(name)
        case ModuleNotFoundError(name=modules.PACKAGE):
            return kinds.UNKNOWN_NAME, messages.NO_MODULES
        case ModuleNotFoundError(name=str(name)):
            return kinds.OTHER, library.hint(name)
    return kinds.OTHER, ""


def _in_sdk(module: str) -> bool:
    return module.partition(".")[0] == "gg"


def _members(module: ModuleType) -> str:
    names = getattr(module, "__all__", None) or [
        name for name, value in vars(module).items() if getattr(value, "__module__", None) == module.__name__
    ]
    return messages.members(module.__name__, [name for name in names if not name.startswith("_")])
