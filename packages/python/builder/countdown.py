"""Gives the finished guest's interpreter a countdown, so that it notices its deadline with no timer to interrupt it.

CPython tests one byte for pending work at every backward jump and call, and long loops in C test for signals. Each of
those tests now also takes one from a new global. When that runs out, it is refilled from the switch interval and a
signal is raised, which gg_shell/deadline.py handles. Tracing would do the same at many times the cost.

The interpreter comes ready built inside componentize-py, so its code is edited here. A version that this does not fit
fails the build.
"""

from collections.abc import Iterator

# gg_shell.report.TICK
_SIGNAL = 30
# Enough to get the program started before the first signal.
_FIRST_COUNT = 500

_CUSTOM, _CORE_MODULE, _GLOBALS, _CODE, _IMPORTS = 0, 1, 6, 10, 2
_FUNCTION_NAMES = 1
_PREAMBLE = 8

_IF, _END, _CALL, _DROP, _GLOBAL_GET, _GLOBAL_SET = b"\x04\x40", b"\x0b", b"\x10", b"\x1a", b"\x23", b"\x24"
_CONST, _LESS, _SUBTRACT, _OR = b"\x41", b"\x48", b"\x6b", b"\x72"
_MUTABLE_I32 = b"\x7f\x01"
# (i32.load8_u (i32.add (local.get $tstate) (i32.const 12))): the low byte of tstate->eval_breaker.
_LOAD_PENDING = b"\x20\x00\x41\x0c\x6a\x2d\x00\x00"


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def take(self, size: int) -> bytes:
        self.at += size
        return self.data[self.at - size : self.at]

    def byte(self) -> int:
        return self.take(1)[0]

    def number(self) -> int:
        value, shift = 0, 0
        while (byte := self.byte()) & 0x80:
            value |= (byte & 0x7F) << shift
            shift += 7
        return value | byte << shift

    def sized(self) -> bytes:
        return self.take(self.number())

    def rest(self) -> bytes:
        return self.data[self.at :]

    def sections(self) -> Iterator[tuple[int, bytes]]:
        while self.at < len(self.data):
            yield self.byte(), self.sized()


def _number(value: int) -> bytes:
    """Encodes a number that is not negative, in the five bytes that read the same signed and unsigned."""
    return bytes([value >> shift & 0x7F | 0x80 for shift in (0, 7, 14, 21)] + [value >> 28])


def _sized(data: bytes) -> bytes:
    return _number(len(data)) + data


def _join(preamble: bytes, sections: list[tuple[int, bytes]]) -> bytes:
    return preamble + b"".join(bytes([kind]) + _sized(body) for kind, body in sections)


def _function_indices(sections: list[tuple[int, bytes]]) -> dict[str, int]:
    for kind, body in sections:
        if kind == _CUSTOM and (custom := _Reader(body)).sized() == b"name":
            names = _Reader(dict(custom.sections()).get(_FUNCTION_NAMES, b"\0"))
            pairs = [(names.number(), names.sized()) for _ in range(names.number())]
            return {name.decode(): index for index, name in pairs}
    return {}


def _imported_globals(section: bytes) -> int:
    imports, count = _Reader(section), 0
    for _ in range(imports.number()):
        imports.sized(), imports.sized()
        kind = ("function", "table", "memory", "global")[imports.byte()]
        if kind == "function":
            imports.number()
        elif kind == "global":
            imports.take(2)
            count += 1
        else:
            imports.take(1 if kind == "table" else 0)
            for _ in range(1 + (imports.byte() & 1)):
                imports.number()
    return count


def _prepend(body: bytes, instructions: bytes) -> bytes:
    function = _Reader(body)
    for _ in range(function.number()):
        function.number(), function.byte()
    return body[: function.at] + instructions + function.rest()


def _patch(sections: list[tuple[int, bytes]], functions: dict[str, int]) -> list[tuple[int, bytes]]:
    by_kind = dict(sections)
    own_globals = _Reader(by_kind[_GLOBALS])
    global_count = own_globals.number()
    counter = _number(_imported_globals(by_kind[_IMPORTS]) + global_count)
    definition = _MUTABLE_I32 + _CONST + _number(_FIRST_COUNT) + _END

    def call(name: str) -> bytes:
        return _CALL + _number(functions[name])

    read, write = _GLOBAL_GET + counter, _GLOBAL_SET + counter
    ran_out = read + _CONST + b"\x01" + _SUBTRACT + write + read + _CONST + b"\x00" + _LESS
    refill = call("_PyEval_GetSwitchInterval") + write
    raise_signal = _CONST + _number(_SIGNAL) + call("PyErr_SetInterruptEx") + _DROP

    code = _Reader(by_kind[_CODE])
    bodies = [code.sized() for _ in range(code.number())]
    # Imported functions come first, and the last function is named.
    first = max(functions.values()) + 1 - len(bodies)
    loop = functions["_PyEval_EvalFrameDefault"] - first
    tests, calls = bodies[loop].count(_LOAD_PENDING), bodies[loop].count(call("_Py_HandlePending"))
    if tests != calls or not tests:
        raise ValueError(f"the interpreter's loop handles pending work {calls} times, but {tests} tests were found")
    bodies[loop] = bodies[loop].replace(_LOAD_PENDING, _LOAD_PENDING + ran_out + _OR)
    for name in "_Py_HandlePending", "PyErr_CheckSignals":
        index = functions[name] - first
        bodies[index] = _prepend(bodies[index], ran_out + _IF + refill + raise_signal + _END)

    replaced = {
        _GLOBALS: _number(global_count + 1) + own_globals.rest() + definition,
        _CODE: _number(len(bodies)) + b"".join(map(_sized, bodies)),
    }
    return [(kind, replaced.get(kind, body)) for kind, body in sections]


def add(component: bytes) -> bytes:
    """Returns the component with the countdown in its interpreter."""
    sections = list(_Reader(component[_PREAMBLE:]).sections())
    for index, (kind, module) in enumerate(sections):
        if kind == _CORE_MODULE:
            parts = list(_Reader(module[_PREAMBLE:]).sections())
            if "_PyEval_EvalFrameDefault" in (functions := _function_indices(parts)):
                sections[index] = kind, _join(module[:_PREAMBLE], _patch(parts, functions))
                return _join(component[:_PREAMBLE], sections)
    raise ValueError("the component holds no interpreter")
