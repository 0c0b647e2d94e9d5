"""The host's functions, as gg is told of them and as it calls them."""

from __future__ import annotations

import functools
import inspect
import json
import logging
import typing
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from gg_sandbox._errors import UsageError
from gg_sandbox._results import ApprovalRequest
from gg_sandbox._runtime import Message, encode

Function = Callable[..., Any]
Approve = Callable[[ApprovalRequest], bool | Awaitable[bool]]


@dataclass(frozen=True)
class Library:
    """Functions that programs import as one module. A plain list of functions does for one.

    Attributes:
        tools: The functions, or a mapping from the name that programs know each by.
        description: What the module is for.
        timeout: The seconds that one call may take.
    """

    tools: Sequence[Function] | Mapping[str, Function]
    description: str = ""
    timeout: float = 60


class Answerer(Protocol):
    """What answers one kind of gg's questions."""

    is_async: bool

    def begin(self, question: Message) -> object:
        """Calls the host's function. What it returns may need awaiting."""

    def dump(self, value: object) -> bytes: ...

    def failed(self, error: BaseException) -> str: ...


class Tool:
    def __init__(self, name: str, function: Function) -> None:
        import pydantic  # It is slow to import, and a sandbox without tools needs none of it.

        inner = function.func if isinstance(function, functools.partial) else function
        if not inspect.isroutine(inner):
            raise UsageError(f"the tool {name} must be a function or a method, not {function!r}")
        self.is_async = inspect.iscoroutinefunction(function)
        try:
            self._call: pydantic.TypeAdapter[object] = pydantic.TypeAdapter(typing.cast(Any, function))
            takes = self._call.json_schema()
            self._result: pydantic.TypeAdapter[object] = pydantic.TypeAdapter(
                typing.get_type_hints(inner, include_extras=True).get("return", Any)
            )
            returns = self._result.json_schema(mode="serialization")
        except (pydantic.PydanticUserError, NameError) as error:
            raise UsageError(f"the tool {name} has a type that JSON cannot hold: {error}") from error
        if takes.get("type") != "object":
            raise UsageError(f"the tool {name} must take every argument by name: remove its / or *args")
        self.declaration = {
            "name": name,
            "description": inspect.getdoc(inner) or "",
            "inputSchema": takes,
            "outputSchema": returns,
        }

    def begin(self, question: Message) -> object:
        return self._call.validate_json(json.dumps(question["arguments"]))

    def dump(self, value: object) -> bytes:
        # gg holds the result to its schema.
        return self._result.dump_json(value, by_alias=True, warnings=False)

    def failed(self, error: BaseException) -> str:
        return f"{type(error).__name__}: {error}"


class Approver:
    def __init__(self, approve: Approve | None) -> None:
        self._approve = approve
        self.is_async = inspect.iscoroutinefunction(approve)

    def begin(self, question: Message) -> object:
        if self._approve is None:
            raise UsageError("a call needs approval, and the sandbox was given no `approve`")
        return self._approve(ApprovalRequest(question["capability"], question["operation"], question["arguments"]))

    def dump(self, value: object) -> bytes:
        return b"true" if value is True else b"false"

    def failed(self, error: BaseException) -> str:
        logging.getLogger("gg_sandbox").error("approval failed, so the call is refused", exc_info=error)
        return "no"


def tools_of(name: str, library: Library) -> list[Tool]:
    if isinstance(library.tools, Mapping):
        return [Tool(*named) for named in library.tools.items()]
    if not isinstance(library.tools, Sequence):
        raise UsageError(f"the tools of {name} must be a list of functions, not {library.tools!r}")
    return [Tool(getattr(getattr(tool, "func", tool), "__name__", repr(tool)), tool) for tool in library.tools]


def success(answerer: Answerer, question: Message, value: object) -> bytes:
    """Makes the line that answers a question, with an error if the value cannot be sent."""
    try:
        return encode({"type": "return", "call": question["call"]}, answerer.dump(value))
    except Exception as error:
        return failure(answerer, question, error)


def failure(answerer: Answerer, question: Message, error: BaseException) -> bytes:
    return encode({"type": "return", "call": question["call"], "error": answerer.failed(error)[: 1 << 20]})
