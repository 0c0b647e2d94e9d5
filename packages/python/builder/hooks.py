"""Has the interpreter's C code ask the guest's shell two things that its C library gets wrong."""

import wasm
from wasm import CONST, END, GLOBAL_GET, GLOBAL_SET, IF, IS_ZERO, RETURN, get, number, put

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


def _ask_for_local_time(python: wasm.Module) -> None:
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


def _ask_for_causes(python: wasm.Module) -> None:
    """Has gg_shell/file_system.py look over each OSError made from errno. The function calls itself to make it."""
    function = "PyErr_SetFromErrnoWithFilenameObjects"
    inside = number(python.add_global(0))
    # Its three arguments serve as locals afterwards.
    error, better, scratch = range(3)
    outer_call = [
        CONST + number(1) + GLOBAL_SET + inside,
        get(0) + get(1) + get(2) + python.call(function) + put(better),
        CONST + number(0) + GLOBAL_SET + inside,
        CONST + number(8) + python.call("PyMem_RawMalloc") + put(scratch),
        get(scratch) + IF,
        python.call("PyErr_GetRaisedException") + put(error),
        _attribute_of_sys(python, b"_gg_err", scratch) + get(error) + python.call("PyObject_CallOneArg") + put(better),
        get(error) + python.call("Py_DecRef") + get(scratch) + python.call("PyMem_RawFree"),
        get(better) + IF + get(better) + python.call("PyErr_SetRaisedException") + END,
        END + CONST + number(0) + RETURN,
    ]
    python.prepend(function, GLOBAL_GET + inside + IS_ZERO + IF + b"".join(outer_call) + END)


def add(python: wasm.Module) -> None:
    _ask_for_local_time(python)
    _ask_for_causes(python)
