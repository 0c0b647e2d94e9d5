"""Calls a server's tools for the modules that gg generates, and checks arguments against their annotations."""

import functools
import json
import math
import operator
import os
import typing
from collections.abc import Callable, Collection, Mapping
from types import NoneType
from typing import Any, Literal

from wit_world.imports import tools as _binding

from gg import _pending
from gg._wire import call

_SCALARS = {str: "a str", int: "an int", float: "a number", bool: "a bool", NoneType: "None"}
_OPEN_ENDED: set[type] = set()


def tool(server: str, name: str, keys: list[str] | None) -> Callable[[Any], Callable[..., Any]]:
    """Turns a function with no body into a call of a tool. The module then has no frame in any traceback.

    `keys` are the parameters' names in JSON. With None, the one parameter is itself the object to send.
    """

    def bind(declared: Any) -> Callable[..., Any]:
        def encode(positional: tuple[object, ...], named: dict[str, object]) -> str:
            # Python's own words are the best for a missing or unknown argument.
            declared(*positional, **named)
            return _encode(declared, keys, dict(zip(declared.__code__.co_varnames, positional, strict=False)) | named)

        def decode(text: str) -> Any:
            reply = json.loads(text)
            if hasattr(result := declared.__annotations__["return"], "__dataclass_fields__"):
                return result(reply["text"], reply["content"], reply.get("structured"))
            return reply["structured"]

        def read(ended: Any) -> Any:
            return decode(ended.reply)

        # functools.wraps leaves the annotations unevaluated, so a tool that is never called costs little.
        @functools.wraps(declared)
        def invoke(*positional: object, **named: object) -> Any:
            arguments = encode(positional, named)
            if others := _pending.meanwhile():
                return _pending.beside(others, _pending.ToolCall(server, name, arguments), None, read)
            return decode(call(_binding.call, server, name, arguments))

        def aio(*positional: object, **named: object) -> Any:
            return _pending.outcome(_pending.ToolCall(server, name, encode(positional, named)), None, read)

        vars(invoke).update(aio=aio)
        return invoke

    return bind


def open_ended[T](record: type[T]) -> type[T]:
    """Lets a TypedDict have keys that it does not list."""
    _OPEN_ENDED.add(record)
    return record


def _encode(declared: Any, keys: list[str] | None, given: dict[str, object]) -> str:
    # An optional parameter that is given its default, None or `...`, is left out.
    defaults = declared.__kwdefaults__ or {}
    code = declared.__code__
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    try:
        sent = {
            key: _lower(given[name], declared.__annotations__[name], name)
            for name, key in zip(names, names if keys is None else keys, strict=True)
            if name in given and not (name in defaults and given[name] is defaults[name])
        }
        sent |= {key: _lower_json(value, key) for key, value in given.items() if key not in names}
        return json.dumps(sent[names[0]] if keys is None else sent, separators=(",", ":"))
    except _MismatchError as mismatch:
        problem = str(mismatch)
    except RecursionError:
        problem = "an argument holds itself, or is nested too deeply"
    # Raised out here, so that its context is the program's own.
    raise TypeError(f"{declared.__name__}(): {problem}")


class _MismatchError(Exception):
    """A value that is not of its declared type."""


def _lower(value: Any, hint: Any, name: str) -> object:
    """Returns a value as plain JSON data. `name` is the path to it from the argument."""
    if hint is Any:
        return _lower_json(value, name)
    options = typing.get_args(hint) if isinstance(hint, typing.Union) else (hint,)  # type: ignore[arg-type]
    mismatches = []
    for option in options:
        if _resembles(value, option):
            try:
                return _lower_as(value, option, name)
            except _MismatchError as mismatch:
                mismatches.append(str(mismatch))
    wanted = " or ".join(map(_describe, options))
    raise _MismatchError("; or ".join(mismatches) or f"{name} must be {wanted}, not {_type_of(value)}")


def _lower_json(value: object, name: str) -> object:
    for hint in NoneType, bool, int, float, str, dict[str, Any], list[Any]:
        if _resembles(value, hint):
            return _lower_as(value, hint, name)
    raise _MismatchError(f"{name} must be a JSON value, not {_type_of(value)}")


def _resembles(value: object, hint: Any) -> bool:
    """Says whether a value is of the right kind, whatever it holds."""
    if hint is str or _choices(hint):
        return isinstance(value, (str, os.PathLike))
    if hint is int or hint is float:
        return not isinstance(value, bool) and (hasattr(value, "__index__") or isinstance(value, hint))
    if hint is bool or hint is NoneType:
        return isinstance(value, hint)
    if typing.get_origin(hint) is list:
        return isinstance(value, Collection) and not isinstance(value, (str, bytes, bytearray, Mapping))
    return isinstance(value, Mapping)


def _lower_as(value: Any, hint: Any, name: str) -> object:
    if hint is str:
        return os.fsdecode(value)
    if isinstance(value, float) and not math.isfinite(value):
        raise _MismatchError(f"{name} must be finite, and is {value}")
    if hint is int or hint is float:
        return value if isinstance(value, float) else operator.index(value)
    if hint is bool or hint is NoneType:
        return value
    if choices := _choices(hint):
        if value not in choices:
            raise _MismatchError(f"{name} must be {_describe(hint)}, and is {value!r}")
        return value
    if typing.is_typeddict(hint):
        return _lower_record(value, hint, name)
    inner = typing.get_args(hint)[-1]
    if typing.get_origin(hint) is list:
        return [_lower(item, inner, f"{name}[{index}]") for index, item in enumerate(value)]
    return {
        _lower(key, str, f"a key of {name}"): _lower(item, inner, f"{name}[{key!r}]") for key, item in value.items()
    }


def _lower_record(value: Mapping[Any, object], record: Any, name: str) -> object:
    fields = _fields(record)
    for key in value:
        if key not in fields and not (record in _OPEN_ENDED and isinstance(key, str)):
            raise _MismatchError(f"{name} cannot have the key {key!r}; its keys are {', '.join(map(repr, fields))}")
    for key in fields:
        if key not in value and key in record.__required_keys__:
            raise _MismatchError(f"{name} must have the key {key!r}")
    return {key: _lower(item, fields.get(key, Any), f"{name}[{key!r}]") for key, item in value.items()}


@functools.cache
def _fields(record: type) -> dict[str, Any]:
    return typing.get_type_hints(record)


def _choices(hint: Any) -> tuple[str, ...]:
    """Returns the strings of an enum, which is an alias of a Literal, and none for any other type."""
    aliased = getattr(hint, "__value__", None)
    return typing.get_args(aliased) if typing.get_origin(aliased) is Literal else ()


def _describe(hint: Any) -> str:
    if choices := _choices(hint):
        return "one of " + ", ".join(map(repr, choices))
    return _SCALARS.get(hint) or ("a list" if typing.get_origin(hint) is list else "a dict")


def _type_of(value: object) -> str:
    return "None" if value is None else type(value).__name__
