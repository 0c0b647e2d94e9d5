"""As much of WebAssembly's binary format as it takes to edit a function of a component's module."""

from collections.abc import Callable

type _Sections = list[tuple[int, bytes]]

IF, END, RETURN, CALL, DROP, GLOBAL_GET, GLOBAL_SET = b"\x04\x40", b"\x0b", b"\x0f", b"\x10", b"\x1a", b"\x23", b"\x24"
CONST, IS_ZERO, LESS, SUBTRACT, OR = b"\x41", b"\x45", b"\x48", b"\x6b", b"\x72"

_PREAMBLE = 8
# The sections of a component, and those of a module.
_CORE_MODULE = 1
_CUSTOM, _IMPORTS, _GLOBALS, _CODE = 0, 2, 6, 10
_FUNCTION_NAMES = 1
_MUTABLE_I32 = b"\x7f\x01"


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

    def sections(self) -> _Sections:
        sections = []
        while self.at < len(self.data):
            sections.append((self.byte(), self.sized()))
        return sections


def number(value: int) -> bytes:
    """Encodes a number in five bytes, as the linker does. One that is not negative reads the same signed or not."""
    return bytes([value >> shift & 0x7F | 0x80 for shift in (0, 7, 14, 21)] + [value >> 28 & 0x7F])


def get(local: int) -> bytes:
    return b"\x20" + number(local)


def put(local: int) -> bytes:
    return b"\x21" + number(local)


def _sized(data: bytes) -> bytes:
    return number(len(data)) + data


def _join(preamble: bytes, sections: _Sections) -> bytes:
    return preamble + b"".join(bytes([kind]) + _sized(body) for kind, body in sections)


def _function_indices(sections: _Sections) -> dict[str, int]:
    for kind, body in sections:
        if kind == _CUSTOM and (custom := _Reader(body)).sized() == b"name":
            names = _Reader(dict(custom.sections()).get(_FUNCTION_NAMES, b"\0"))
            pairs = [(names.number(), names.sized()) for _ in range(names.number())]
            return {name.decode(): index for index, name in pairs}
    return {}


def _import_kinds(section: bytes) -> list[str]:
    imports, kinds = _Reader(section), []
    for _ in range(imports.number()):
        imports.sized(), imports.sized()
        kinds.append(kind := ("function", "table", "memory", "global")[imports.byte()])
        if kind == "function":
            imports.number()
        elif kind == "global":
            imports.take(2)
        else:
            imports.take(1 if kind == "table" else 0)
            for _ in range(1 + (imports.byte() & 1)):
                imports.number()
    return kinds


class Module:
    """A core module. Its items are its functions' bodies, by name."""

    def __init__(self, sections: _Sections) -> None:
        self._sections = sections
        self._indices = _function_indices(sections)
        self._imports = _import_kinds(dict(sections)[_IMPORTS])
        self._globals = dict(sections)[_GLOBALS]
        code = _Reader(dict(sections)[_CODE])
        self._bodies = [code.sized() for _ in range(code.number())]

    def __getitem__(self, function: str) -> bytes:
        return self._bodies[self._indices[function] - self._imports.count("function")]

    def __setitem__(self, function: str, body: bytes) -> None:
        self._bodies[self._indices[function] - self._imports.count("function")] = body

    def call(self, function: str) -> bytes:
        return CALL + number(self._indices[function])

    def prepend(self, function: str, instructions: bytes) -> None:
        body = _Reader(self[function])
        for _ in range(body.number()):
            body.number(), body.byte()
        self[function] = body.data[: body.at] + instructions + body.rest()

    def add_global(self, initial: int) -> int:
        """Adds a mutable i32, and returns its index."""
        existing = _Reader(self._globals)
        count = existing.number()
        self._globals = number(count + 1) + existing.rest() + _MUTABLE_I32 + CONST + number(initial) + END
        return self._imports.count("global") + count

    def sections(self) -> _Sections:
        edited = {_GLOBALS: self._globals, _CODE: number(len(self._bodies)) + b"".join(map(_sized, self._bodies))}
        return [(kind, edited.get(kind, body)) for kind, body in self._sections]


def edit(component: bytes, function: str, change: Callable[[Module], None]) -> bytes:
    """Returns the component with a change made to the module that has the named function."""
    sections = _Reader(component[_PREAMBLE:]).sections()
    for index, (kind, binary) in enumerate(sections):
        if kind == _CORE_MODULE and function in _function_indices(parts := _Reader(binary[_PREAMBLE:]).sections()):
            change(module := Module(parts))
            sections[index] = kind, _join(binary[:_PREAMBLE], module.sections())
            return _join(component[:_PREAMBLE], sections)
    raise LookupError(f"no module of the component has {function}")
