"""Stops a program just before the host would, while its line is still known.

WASI has no timer that interrupts. builder/patches.py therefore gives the interpreter a counter, which raises a signal
after as many checks for pending work as there are microseconds in the switch interval.
"""

import signal
import sys
import time
from types import FrameType

from wit_world.imports import feedback

from gg_shell import pools, report

# The clock is read about once a millisecond, and at least once in this many checks.
_PACE_NS = 1_000_000
_MAX_CHECKS = 4096
_NS = 1e9

_set_interval = sys.setswitchinterval
_sleep = time.sleep
_checks = 256
_left = 0


def _tick(_signal: int, frame: FrameType | None) -> None:
    global _checks, _left
    left = feedback.time_left()
    if not left:
        report.stop(feedback.ErrorKind.TIMEOUT, frame)
    if _left > left:
        checks = max(1, min(_checks * _PACE_NS // (_left - left), _checks * 2, _MAX_CHECKS))
        if checks != _checks:
            _checks = checks
            _set_interval((checks + 0.5) / 1e6)
    _left = left


def sleep(seconds: float, /) -> None:
    """Delay execution for a given number of seconds."""
    pools.drain()
    if isinstance(seconds, (int, float)) and seconds > feedback.time_left() / _NS:
        # The report comes first, since a busy machine may not wake the program before the host stops it.
        report.at(feedback.ErrorKind.TIMEOUT, sys._getframe())
        report.flush(sys.__stdout__, sys.__stderr__)
        _sleep(feedback.time_left() / _NS)
        report.halt(1)
    _sleep(seconds)


def install() -> None:
    signal.signal(report.TICK, _tick)
    _set_interval(_checks / 1e6)
    # A wrapper that is no function, so that a class which keeps it does not bind it.
    vars(time).update(sleep=staticmethod(sleep))
