"""Edits to the finished guest, whose interpreter and C library come ready built inside componentize-py.

A version that they do not fit fails the build.
"""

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

# (i32.and (i32.load8_u offset=16 (local.get $file)) (i32.const O_APPEND))
_APPENDS = b"\x20\x00\x2d\x00\x10\x41\x01\x71"
# (i32.and ... (i32.ne (i32.load offset=24 (local.get $file)) (i32.const 0))): its output stream, which a move closes.
_AND_HAS_WRITTEN = b"\x20\x00\x28\x02\x18\x41\x00\x47\x71"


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


def _keep_place_when_appending(libc: wasm.Module) -> None:
    """Each seek in append mode first jumps to the end, so `seek(0)` and `read()` give nothing. Only a write should."""
    before, between, after = libc["file_seek"].split(_APPENDS)
    # The second test spares a seek from the end a jump that the first has made.
    libc["file_seek"] = before + _APPENDS + _AND_HAS_WRITTEN + between + CONST + number(0) + after


def apply(component: bytes) -> bytes:
    component = wasm.edit(component, _LOOP, _add_countdown)
    component = wasm.edit(component, _LOOP, hooks.add)
    return wasm.edit(component, "file_seek", _keep_place_when_appending)
