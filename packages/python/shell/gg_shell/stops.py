"""The ways for a program to end at once, which WASI would report without a status or a line."""

import operator
import os
import posix
import sys
from typing import NoReturn

from wit_world.imports import feedback

from gg_shell import messages, report

_MAX_RECURSION = 1000

_set_recursion_limit = sys.setrecursionlimit


def _exit(status: int) -> NoReturn:
    """Exit to the system with specified status, without normal exit processing."""
    if operator.index(status) == 0:
        report.halt(0)
    report.stop(feedback.ErrorKind.OTHER, sys._getframe(), before=messages.exit_status(operator.index(status)))


def abort() -> NoReturn:
    """Abort the interpreter immediately."""
    report.stop(feedback.ErrorKind.OTHER, sys._getframe(), after=messages.ABORTED)


def setrecursionlimit(limit: int, /) -> None:
    """Set the maximum depth of the stack, up to 1,000. Past that the engine's own stack could run out first."""
    _set_recursion_limit(min(operator.index(limit), _MAX_RECURSION))


def install() -> None:
    for module in os, posix:
        vars(module).update(_exit=_exit, abort=abort)
    vars(sys).update(setrecursionlimit=setrecursionlimit)
