#!/usr/bin/env python3
"""A module with one of each kind of export."""

import json
import typing
from dataclasses import dataclass
from typing import Literal, overload

import gg

# The most rows
# that are read.
LIMIT: int = 10
low, high = 1, 2
_private = """
def in_a_string(): pass
# not a comment"""
TABLE = list(range(3))
"""Three numbers."""

type Rows = list[Row]


@dataclass(frozen=True)
class Row:
    """One row."""

    name: str
    size: int = 0

    def wide(self) -> bool:
        return self.size > LIMIT

    def _hidden(self):
        pass


def parse(text: str, *, into: "list[Row] | None" = None, mode: Literal["a", "b"] = "a") -> gg.files.FileRead:
    """Parses text.

    More.
    """
    return json.loads(text)


@overload
def twice(value: int) -> int: ...
@overload
def twice(value: typing.Annotated[str, "Text"]) -> str: ...
def twice(value):
    """Doubles."""
    return value * 2


try:
    # Waits.
    async def wait(): ...
except ImportError:
    pass

if __name__ == "__main__":
    result = parse("1")
raise RuntimeError("reading exports runs nothing")
