"""Cuts a call stack down to the frames that its author wrote."""

import itertools
import linecache
import os
from traceback import FrameSummary, StackSummary
from typing import Any

from wit_world.imports import feedback

import gg
from gg_shell import messages

PROGRAM = "program.py"
WORKSPACE = "/workspace"

# A stack that takes more entries than this, as mutual recursion does, keeps only its ends.
_MAX_ENTRIES = 24
_ENDS = 8

_OWN = tuple(os.path.dirname(file) + "/" for file in (__file__, gg.__file__))


def _is_authored(frame: FrameSummary) -> bool:
    return frame.filename == PROGRAM or frame.filename.startswith(WORKSPACE + "/")


class AuthoredStack(StackSummary):
    """Formats authored frames, counts a library's, and hides gg's own along with all that they called."""

    def format(self, **options: Any) -> list[str]:
        entries = _format(self)
        if len(entries) > _MAX_ENTRIES and len(authored := list(filter(_is_authored, self))) > 2 * _ENDS:
            gap = messages.frames_omitted(len(authored) - 2 * _ENDS, "more")
            return [*_format(authored[:_ENDS]), gap, *_format(authored[-_ENDS:])]
        return entries


def _format(frames: list[FrameSummary]) -> list[str]:
    entries = []
    for authored, run in itertools.groupby(frames, _is_authored):
        if authored:
            entries += StackSummary(run).format()
        elif count := len(list(itertools.takewhile(lambda frame: not frame.filename.startswith(_OWN), run))):
            entries.append(messages.frames_omitted(count, "library"))
    return entries


def innermost(stack: StackSummary) -> feedback.Location | None:
    for frame in reversed(stack):
        if frame.filename == PROGRAM and frame.lineno:
            return feedback.Location(PROGRAM, frame.lineno, _column(frame))
    return None


def _column(frame: FrameSummary) -> int:
    """Counts characters from 1, where the interpreter counts bytes from 0."""
    if frame.colno is None or frame.lineno is None:
        return 0
    return len(linecache.getline(PROGRAM, frame.lineno).encode()[: frame.colno].decode(errors="ignore")) + 1
