"""Converts between the SDK's values and the generated bindings', by the bindings' own annotations.

A record or an enum in `gg.MODULE` stands for the one of the same name in the WIT interface MODULE. A variant is the
union of its payloads, and a record in an argument is the tuple of its fields. The bindings trap on a value of the wrong
type, so every argument is checked here. Results are made as the SDK's values at once: see `install`.
"""

import dataclasses
import functools
import operator
import os
import re
import sys
import typing
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from types import FunctionType, ModuleType, NoneType
from typing import Any

from componentize_py_types import Err
from wit_world import imports
from wit_world.imports import core as wire
from wit_world.imports import files

from gg.core import UNCHANGED, ApiError, ErrorCode

_U32_MAX = 2**32 - 1
_SURROGATE = re.compile("[\ud800-\udfff]")

type _Lower = Callable[[Any, str], object]

# For each binding, each parameter's index, whether it may be None, its conversion and its name.
_parameters: dict[object, list[tuple[int, bool, _Lower, str]]] = {}


def operation[F](name: str) -> Callable[[F], F]:
    """Marks the main binding of an operation, such as `files.read_file`."""
    return alias(name)


def alias[F](_name: str) -> Callable[[F], F]:
    """Marks a second way to reach an operation, such as a method of a result."""
    return lambda function: function


def install() -> None:
    """Readies every binding, once and before the snapshot, so that no turn has to look into a type.

    componentize-py looks up each type's constructor by name after it has imported the guest. What is put in the place
    of a result's type here is therefore what it calls.
    """
    results: set[type] = set()
    for key, interface in vars(imports).items():
        # The guest's shell calls `system` by itself, and `_pending` calls `overlap`.
        bound = isinstance(interface, ModuleType) and key not in ("system", "overlap")
        for binding in vars(interface).values() if bound else ():
            if isinstance(binding, FunctionType) and binding.__module__ == interface.__name__:
                hints = dict(binding.__annotations__)
                results.update(_generated_in(hints.pop("return")))
                _parameters[binding] = [
                    (index, NoneType in typing.get_args(hint), _lowerer(hint), name)
                    for index, (name, hint) in enumerate(hints.items())
                ]
    # The annotations do not tell the widths of integers apart.
    _parameters[files.read_bytes][1] = (1, True, functools.partial(_lower_count, most=2**64 - 1), "offset")
    # Last, because annotations are evaluated when they are first read.
    for generated in results:
        setattr(sys.modules[generated.__module__], generated.__name__, _constructor(generated))


def call[R](binding: Callable[..., Any], *arguments: object) -> R:  # type: ignore[type-var]
    """Calls a binding with the SDK's values in its own order, and returns the SDK's value or raises ApiError."""
    try:
        return binding(*lower(binding, *arguments))  # type: ignore[no-any-return]
    except Err as failure:
        error = api_error(failure.value)
    # Raised out here, so that its context is the program's own.
    raise error


def lower(binding: Callable[..., Any], *arguments: object) -> list[Any]:
    """Checks a binding's arguments, and returns them as it takes them."""
    lowered = [*arguments]
    try:
        for index, optional, convert, name in _parameters[binding]:
            if not optional or lowered[index] is not None:
                lowered[index] = convert(lowered[index], name)
    except _OutOfRangeError as problem:
        error = ApiError(ErrorCode.INVALID_ARGUMENT, binding.__name__, str(problem))
    else:
        return lowered
    raise error


def api_error(failure: wire.ApiError) -> ApiError:
    """Returns the SDK's exception for a failure of the host's."""
    return ApiError(ErrorCode[failure.code.name], failure.operation, failure.message)


def legible[T](text: T) -> T | str:
    """Replaces what UTF-8 cannot hold with U+FFFD, in text that is only to be shown."""
    return _SURROGATE.sub("\ufffd", text) if isinstance(text, str) and not text.isascii() else text


def key_of(thing: object) -> object:
    """Returns the documentation key of a module, function or class, and any other value as it is."""
    if isinstance(thing, ModuleType):
        return thing.__name__
    if callable(thing) and hasattr(thing, "__qualname__"):
        return f"{thing.__module__}.{thing.__qualname__}"
    return thing


class _OutOfRangeError(Exception):
    """An argument of the right type that the wire cannot carry."""


@functools.cache
def _lowerer(hint: Any) -> _Lower:
    """Picks the conversion for a type. Looking into a type costs more than converting, so it is done once."""
    if hint is str:
        return _lower_text
    if hint is int:
        return _lower_count
    if hint is float:
        return lambda value, name: float(_expect(value, (int, float), name, "a number"))
    if hint is bool:
        return lambda value, name: _expect(value, bool, name, "a bool")
    if hint == wire.Edit:
        return _lower_edit
    if isinstance(hint, type):
        convert = _lower_choice if issubclass(hint, Enum) else _lower_record
        return lambda value, name: convert(value, hint, name)

    inner, *others = typing.get_args(hint)
    if typing.get_origin(hint) is list:
        return functools.partial(_lower_list, _lowerer(inner))
    if others == [NoneType]:
        present = _lowerer(inner)
        return lambda value, name: None if value is None else present(value, name)
    # Any other variant is the SDK function's to build.
    return lambda value, name: _expect(value, (inner, *others), name, "one of its cases")


def _lower_edit(value: object, name: str) -> object:
    if value is UNCHANGED:
        return wire.Edit_Keep()
    return wire.Edit_Clear() if value is None else wire.Edit_Set(_lower_text(value, name))


def _lower_list(convert: _Lower, value: object, name: str) -> list[object]:
    if isinstance(value, (str, bytes)) or not isinstance(value, Iterable):
        raise _wrong_type(value, name, "a list")
    return [convert(item, f"{name}[{index}]") for index, item in enumerate(value)]


def _lower_text(value: object, name: str) -> str:
    if type(value) is str and value.isascii():
        return value
    text: str = _expect(os.fspath(value) if isinstance(value, os.PathLike) else value, str, name, "a str")
    if not text.isascii() and (surrogate := _SURROGATE.search(text)):
        raise _OutOfRangeError(f"{name} is not UTF-8 text: it has a lone surrogate at index {surrogate.start()}")
    return text


def _lower_count(value: Any, name: str, most: int = _U32_MAX) -> int:
    if not hasattr(value, "__index__"):
        raise _wrong_type(value, name, "an int")
    count = operator.index(value)
    if count < 0:
        raise _OutOfRangeError(f"{name} cannot be negative, and is {count}")
    if count > most:
        raise _OutOfRangeError(f"{name} cannot be more than {most}")
    return count


def _lower_choice(value: object, choices: type[Enum], name: str) -> Enum:
    member = choices.__members__.get(_expect(value, str, name, f"a {choices.__name__}").upper())
    if member is None:
        known = ", ".join(choices.__members__).lower()
        raise _OutOfRangeError(f"{name} must be one of {known}, and is {value!r}")
    return member


def _lower_record(value: object, record: Any, name: str) -> object:
    fields: Any = dataclasses.fields(record)
    wanted = f"a ({', '.join(field.name.rstrip('_') for field in fields)}) tuple"
    items = _expect(value, (tuple, list), name, wanted)
    if len(items) != len(fields):
        raise TypeError(f"{name} must be {wanted}, and has {len(items)} items")
    return record(*(_lowerer(field.type)(items[index], f"{name}[{index}]") for index, field in enumerate(fields)))


def _expect(value: Any, types: type | tuple[type, ...], name: str, wanted: str) -> Any:
    if not isinstance(value, types):
        raise _wrong_type(value, name, wanted)
    return value


def _wrong_type(value: object, name: str, wanted: str) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def _generated_in(hint: Any) -> Iterator[type]:
    """Yields each class of the bindings that a value of this type may hold."""
    inner = typing.get_args(hint)
    if isinstance(hint, type) and hint.__module__.startswith(imports.__name__):
        yield hint
        inner = tuple(hint.__annotations__.values())
    for part in inner:
        yield from _generated_in(part)


def _constructor(generated: type) -> Callable[..., object]:
    """Returns what takes the arguments of a class of the bindings, and makes the SDK's value."""
    # The bindings name a variant's case Variant_Case.
    if "_" in generated.__name__:
        return lambda payload=None: payload
    ours = getattr(sys.modules["gg." + generated.__module__.rpartition(".")[2]], generated.__name__)
    if issubclass(generated, Enum):
        return {member.value: ours[member.name] for member in generated}.__getitem__
    names = list(generated.__annotations__)
    if names != [field.name for field in dataclasses.fields(ours)]:
        raise TypeError(f"{ours.__name__} does not have the fields of its record")
    # Written out, as a frozen dataclass's own __init__ is, but without its slow way round __setattr__.
    stores = "".join(f"_fields[{name!r}] = {name}; " for name in names)
    scope: dict[str, Any] = {"_new": object.__new__, "_ours": ours}
    exec(f"def make({', '.join(names)}): _made = _new(_ours); _fields = _made.__dict__; {stores}return _made", scope)
    return typing.cast("Callable[..., object]", scope["make"])
