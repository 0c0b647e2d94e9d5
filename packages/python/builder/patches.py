"""Edits to the finished guest, whose interpreter and C library come ready built inside componentize-py.

A version that they do not fit fails the build.
"""

from stat import S_IFDIR

import hooks
import wasm
from wasm import CONST, DROP, END, GLOBAL_GET, GLOBAL_SET, IF, LESS, OR, RETURN, SUBTRACT, number

# gg_shell.report.TICK
_SIGNAL = 30
_FIRST_COUNT = 256
_NEVER = 2**31 - 1

_LOOP = "_PyEval_EvalFrameDefault"
# (i32.load8_u (i32.add (local.get $tstate) (i32.const 12))): the low byte of tstate->eval_breaker.
_LOAD_PENDING = b"\x20\x00\x41\x0c\x6a\x2d\x00\x00"

# In chdir, local 0 is the mount, local 1 is the frame, and local 3 is free.
# (i32.add (local.get 1) (i32.const 8)) (i32.const 0): the last two arguments of fstatat.
_STAT_ARGUMENTS = b"\x20\x01\x41\x08\x6a\x41\x00"
# (i32.load offset=32 (local.get 1)): st_mode.
_LOAD_MODE = b"\x20\x01\x28\x02\x20"


def _add_countdown(python: wasm.Module) -> None:
    """Lets the interpreter notice its deadline with no timer to interrupt it, and without the cost of tracing.

    CPython tests one byte for pending work at every backward jump and call, and long loops in C test for signals. Each
    test now also takes one from a new global. When that runs out, gg_shell/deadline.py gets a signal, and then the
    global is refilled from the switch interval.
    """
    counter = number(python.add_global(_FIRST_COUNT))
    read, write = GLOBAL_GET + counter, GLOBAL_SET + counter
    ran_out = read + CONST + number(1) + SUBTRACT + write + read + CONST + number(0) + LESS

    tests, calls = python[_LOOP].count(_LOAD_PENDING), python[_LOOP].count(python.call("_Py_HandlePending"))
    if tests != calls or not tests:
        raise ValueError(f"the interpreter's loop handles pending work {calls} times, but {tests} tests were found")
    python[_LOOP] = python[_LOOP].replace(_LOAD_PENDING, _LOAD_PENDING + ran_out + OR)

    tick = [
        # The handler's own tests must not start it again.
        CONST + number(_NEVER) + write,
        CONST + number(_SIGNAL) + python.call("PyErr_SetInterruptEx") + DROP,
        python.call("PyErr_CheckSignals"),
        python.call("_PyEval_GetSwitchInterval") + write,
        IF + CONST + number(-1) + RETURN + END,
    ]
    for function in "_Py_HandlePending", "PyErr_CheckSignals":
        python.prepend(function, ran_out + IF + b"".join(tick) + END)


def _enter_mounts_unchecked(libc: wasm.Module) -> None:
    """Has chdir take a mount's own root for a directory. Each turn enters one, and a stat waits for another thread."""
    stat = _STAT_ARGUMENTS + libc.call("fstatat")
    if libc["chdir"].count(stat) != 1 or _LOAD_MODE not in libc["chdir"]:
        raise ValueError("chdir does not check its path in the expected way")
    instead = [
        # The mount and the path within it are on the stack. (local.set 3) (drop)
        b"\x21\x03" + DROP,
        # (if (result i32) (i32.eq (i32.load16_u (local.get 3)) ".\0")
        b"\x20\x03\x2f\x00\x00" + CONST + number(ord(".")) + b"\x46\x04\x7f",
        # (then (i32.store offset=32 (local.get 1) S_IFDIR) (i32.const 0))
        b"\x20\x01" + CONST + number(S_IFDIR) + b"\x36\x02\x20" + CONST + number(0),
        # (else (local.get 0) (local.get 3) ...))
        b"\x05\x20\x00\x20\x03" + stat + END,
    ]
    libc["chdir"] = libc["chdir"].replace(stat, b"".join(instead))


def apply(component: bytes) -> bytes:
    component = wasm.edit(component, _LOOP, _add_countdown)
    component = wasm.edit(component, _LOOP, hooks.ask_for_local_time)
    component = wasm.edit(component, "dlmalloc", _enter_mounts_unchecked)
    # The C library starts a read and then polls for it, but gg's pollable of a stream does not drive the stream.
    return wasm.redirect(component, "[method]input-stream.read", "[method]input-stream.blocking-read")
