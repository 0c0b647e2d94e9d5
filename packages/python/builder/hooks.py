"""Has the interpreter's C code ask the guest's shell for the local time, which its C library gets wrong."""

import wasm
from wasm import CONST, END, IF, IS_ZERO, RETURN, get, number, put

# (i64.store offset=N), without N.
_STORE_64 = b"\x37\x00"
_WRITABLE = 0x200
_TM_SIZE = 48


def _attribute_of_sys(python: wasm.Module, name: bytes, scratch: int) -> bytes:
    """Pushes a borrowed reference. The local `scratch` points to eight bytes, which will hold the name."""
    halves = name.ljust(8, b"\0")[:4], name.ljust(8, b"\0")[4:]
    # ASCII leaves the top bit of each half clear. (i32.store offset=4*i)
    stores = (
        get(scratch) + CONST + number(int.from_bytes(half, "little")) + b"\x36\x00" + bytes([4 * i])
        for i, half in enumerate(halves)
    )
    return b"".join(stores) + get(scratch) + python.call("PySys_GetObject")


def ask_for_local_time(python: wasm.Module) -> None:
    """_PyTime_localtime(time, tm) lends the struct to gg_shell/local_time.py, with the time at byte 8."""
    time, tm, view, result = range(4)
    two_locals = b"\x01\x02\x7f"
    fail_if_null = IS_ZERO + IF + CONST + number(-1) + RETURN + END
    python["_PyTime_localtime"] = two_locals + b"".join(
        [
            get(tm) + get(time) + _STORE_64 + b"\x08",
            get(tm) + CONST + number(_TM_SIZE) + CONST + number(_WRITABLE) + python.call("PyMemoryView_FromMemory"),
            put(view) + get(view) + fail_if_null,
            _attribute_of_sys(python, b"_gg_tm", tm) + get(view) + python.call("PyObject_CallOneArg") + put(result),
            get(view) + python.call("Py_DecRef"),
            get(result) + fail_if_null,
            # The result is None, which is immortal.
            CONST + number(0) + END,
        ]
    )
