"""Runs one program as `python program.py` would."""

import atexit
import gc
import io
import logging
import os
import sys
from types import ModuleType

from gg_shell import command_line, frames, pools, report
from gg_shell.frames import PROGRAM, WORKSPACE

_main = ModuleType("__main__")


def install() -> None:
    _main.__file__ = PROGRAM
    vars(_main)["__builtins__"] = sys.modules["builtins"]
    sys.modules["__main__"] = _main
    for name, descriptor in ("stdout", 1), ("stderr", 2):
        buffer = io.BufferedWriter(io.FileIO(descriptor, "w", closefd=False))
        stream = io.TextIOWrapper(buffer, "utf-8", "backslashreplace", line_buffering=True)
        vars(sys).update({name: stream, f"__{name}__": stream})


def warm_up() -> None:
    """Goes through a turn's motions at build time, so that a turn need not fill caches and so copy their pages."""
    # _finalize calls it only when a program has made a handler.
    atexit.unregister(logging.shutdown)
    fresh = dict(vars(_main))
    for _ in range(8):
        _execute("from typing import List\ndef f(x: List[int]): return [f'{y}' for y in x]\nassert f([1])\n")
    vars(_main).clear()
    vars(_main).update(fresh)


def run(source: str) -> None:
    sys.argv = [PROGRAM]
    try:
        os.chdir(os.environ.get("PWD", WORKSPACE))
        sys.path[:] = [WORKSPACE]
    except OSError:
        # This agent has no plain access to the workspace.
        sys.path.clear()
    command_line.note_start()
    _execute(source)


def _execute(source: str) -> None:
    try:
        exec(frames.compile_authored(source, PROGRAM), vars(_main))
    except BaseException as error:
        report.uncaught(error)
    _finalize()


def _finalize() -> None:
    """Does what a program can see of the interpreter's shutdown, so that a file left open is still written."""
    while pools.run_next():
        pass
    atexit._run_exitfuncs()
    if len(vars(logging)["_handlerList"]) > 1:
        logging.shutdown()
    namespace = vars(_main)
    # Data goes first, while the functions and modules that its finalizers use are still there.
    for name in reversed(list(namespace)):
        if not callable(namespace.get(name)) and not isinstance(namespace.get(name), ModuleType):
            namespace.pop(name, None)
    # Whatever is still held, by a class or in a cycle, is never closed.
    for survivor in gc.get_objects():
        if type(survivor) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            report.flush(survivor)
    report.flush(sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__)
