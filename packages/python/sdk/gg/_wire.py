"""Converts between the SDK's values and the generated bindings', by the bindings' own annotations.

A record or an enum in `gg.MODULE` stands for the one of the same name in the WIT interface MODULE. A variant is the
union of its payloads, and a record in an argument is the tuple of its fields. The bindings trap on a value of the wrong
type, so every argument is checked here.
"""

import dataclasses
import functools
import operator
import os
import re
import sys
import typing
from collections.abc import Callable, Iterable
from enum import Enum
from types import ModuleType
from typing import Any

from componentize_py_types import Err
from wit_world.imports import core as wire

from gg.core import UNCHANGED, ApiError, ErrorCode

_U32_MAX = 2**32 - 1
_SURROGATE = re.compile("[\ud800-\udfff]")

bound_operations: list[str] = []


def operation[F](name: str) -> Callable[[F], F]:
    """Marks the main binding of an operation, such as `files.read_file`."""
    bound_operations.append(name)
    return alias(name)


def alias[F](_name: str) -> Callable[[F], F]:
    """Marks a second way to reach an operation, such as a method of a result."""
    return lambda function: function


def call[R](binding: Callable[..., object], *arguments: object) -> R:  # type: ignore[type-var]
    """Calls a binding with the SDK's values in its own order, and returns the SDK's value or raises ApiError."""
    try:
        lowered = [_lower(*given) for given in zip(arguments, *_parameters(binding), strict=True)]
        return typing.cast("R", _lift(binding(*lowered)))
    except Err as failure:
        error: Exception = ApiError(_lift(failure.value.code), failure.value.operation, failure.value.message)
    except _OutOfRangeError as problem:
        error = ApiError(ErrorCode.INVALID_ARGUMENT, binding.__name__, str(problem))
    # Raised out here, so that its context is the program's own.
    raise error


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
def _parameters(binding: Callable[..., object]) -> tuple[list[Any], list[str]]:
    hints = {name: hint for name, hint in binding.__annotations__.items() if name != "return"}
    return list(hints.values()), list(hints)


def _lower(value: Any, hint: Any, name: str) -> object:
    if hint is str:
        return _lower_text(value, name)
    if hint is int:
        return _lower_count(value, name)
    if hint is float:
        return float(_expect(value, (int, float), name, "a number"))
    if hint is bool:
        return _expect(value, bool, name, "a bool")
    if hint == wire.Edit:
        if value is UNCHANGED:
            return wire.Edit_Keep()
        return wire.Edit_Clear() if value is None else wire.Edit_Set(_lower_text(value, name))
    if isinstance(hint, type):
        return _lower_choice(value, hint, name) if issubclass(hint, Enum) else _lower_record(value, hint, name)

    inner, *others = typing.get_args(hint)
    if typing.get_origin(hint) is list:
        if isinstance(value, (str, bytes)) or not isinstance(value, Iterable):
            raise _wrong_type(value, name, "a list")
        return [_lower(item, inner, f"{name}[{index}]") for index, item in enumerate(value)]
    if others == [type(None)]:
        return None if value is None else _lower(value, inner, name)
    # Any other variant is the SDK function's to build.
    return _expect(value, (inner, *others), name, "one of its cases")


def _lower_text(value: object, name: str) -> str:
    text: str = _expect(os.fspath(value) if isinstance(value, os.PathLike) else value, str, name, "a str")
    if not text.isascii() and (surrogate := _SURROGATE.search(text)):
        raise _OutOfRangeError(f"{name} is not UTF-8 text: it has a lone surrogate at index {surrogate.start()}")
    return text


def _lower_count(value: Any, name: str) -> int:
    if not hasattr(value, "__index__"):
        raise _wrong_type(value, name, "an int")
    count = operator.index(value)
    if count < 0:
        raise _OutOfRangeError(f"{name} cannot be negative, and is {count}")
    if count > _U32_MAX:
        raise _OutOfRangeError(f"{name} cannot be more than {_U32_MAX}")
    return count


def _lower_choice(value: object, choices: type[Enum], name: str) -> Enum:
    member = choices.__members__.get(_expect(value, str, name, f"a {choices.__name__}").upper())
    if member is None:
        known = ", ".join(choices.__members__).lower()
        raise _OutOfRangeError(f"{name} must be one of {known}, and is {value!r}")
    return member


def _lower_record(value: object, record: Any, name: str) -> object:
    fields = dataclasses.fields(record)
    wanted = f"a ({', '.join(field.name.rstrip('_') for field in fields)}) tuple"
    items = _expect(value, (tuple, list), name, wanted)
    if len(items) != len(fields):
        raise TypeError(f"{name} must be {wanted}, and has {len(items)} items")
    return record(*(_lower(items[index], field.type, f"{name}[{index}]") for index, field in enumerate(fields)))


def _expect(value: Any, types: type | tuple[type, ...], name: str, wanted: str) -> Any:
    if not isinstance(value, types):
        raise _wrong_type(value, name, wanted)
    return value


def _wrong_type(value: object, name: str, wanted: str) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def _lift(value: Any) -> Any:
    if value is None or isinstance(value, (str, int, float, bytes)):
        return value
    if isinstance(value, list):
        return [_lift(item) for item in value]
    if isinstance(value, Enum):
        return _counterpart(value.__class__)[value.name]
    # The bindings name a variant's case Variant_Case.
    if "_" in type(value).__name__:
        return _lift(getattr(value, "value", None))
    return _counterpart(value.__class__)(**{name: _lift(field) for name, field in vars(value).items()})


def _counterpart(generated: type) -> Any:
    return getattr(sys.modules["gg." + generated.__module__.rpartition(".")[2]], generated.__name__)
