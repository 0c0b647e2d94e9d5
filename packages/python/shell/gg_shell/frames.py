"""Cuts a call stack down to the frames that its author wrote."""

import io
import itertools
import linecache
import os
from traceback import FrameSummary, StackSummary
from types import CodeType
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

# The program's file, and those of the code modules that it has imported.
_authored_files: set[str] = set()


def compile_authored(source: str, file: str) -> CodeType:
    """Compiles a program or a code module, so that a traceback can quote it though it is in no file."""
    _authored_files.add(file)
    lines = io.StringIO(source.removeprefix("\ufeff"), newline=None).readlines()
    # With no time of change, the entry is never compared with a file.
    linecache.cache[file] = (len(source), None, lines, file)
    # As bytes, so that a byte order mark and a coding line mean what they do in a file.
    return compile(source.encode(), file, "exec", dont_inherit=True)


def _is_authored(frame: FrameSummary) -> bool:
    return frame.filename in _authored_files or frame.filename.startswith(WORKSPACE + "/")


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
        if frame.filename in _authored_files and frame.lineno:
            return feedback.Location(frame.filename, frame.lineno, _column(frame))
    return None


def _column(frame: FrameSummary) -> int:
    """Counts characters from 1, where the interpreter counts bytes from 0."""
    if frame.colno is None or frame.lineno is None:
        return 0
    line = linecache.getline(frame.filename, frame.lineno)
    return len(line.encode()[: frame.colno].decode(errors="ignore")) + 1
