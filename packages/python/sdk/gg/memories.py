"""Keep notes, and code to import, that outlast a compaction of your context.

gg holds memories itself: they are not files of the workspace. A memory's `code` is the source of a Python module. Once
it is loaded, later programs reach it with `import lib` and `lib.KEY.NAME`. KEY is the memory's name in snake case.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from wit_world.imports import memories as _binding

from gg._wire import alias, call, operation


@dataclass(frozen=True)
class MemoryUsage:
    """How much your memories hold, beside their limits."""

    count: int
    """How many memories there are."""
    max_count: int | None
    """How many there may be, or `None` for any number."""
    total_chars: int
    """The characters in all their bodies."""
    max_total_chars: int | None
    """The limit on `total_chars`, or `None` if it has none."""
    index_chars: int | None
    """The characters in the index of names and descriptions, or `None` if you have no index."""
    max_index_chars: int | None
    """The limit on `index_chars`, or `None` if it has none."""


@dataclass(frozen=True)
class MemoryHit:
    """One memory that a search found."""

    name: str
    """Its name."""
    description: str
    """Its description, which may be empty."""
    matched: list[str]
    """Those of the keywords that occur in it."""
    occurrences: int
    """How many times they occur, all told."""
    excerpt: str
    """Up to 240 characters of its body, around the first match."""

    @alias("memories.read_memory")
    def read(self) -> str:
        """Returns this memory's whole body, and loads its code if it has any.

        Raises:
            ApiError: `not_found` if the memory was deleted after the search.
        """
        return read_memory(self.name)


@operation("memories.write_memory")
def write_memory(
    name: str, description: str, body: str, *, code: str | None = None, on_use: str | None = None
) -> MemoryUsage:
    """Adds a memory to your scratchpad, where its body stays in your context.

    ```
    gg.memories.write_memory("tests", "How to run the tests", "Run `make check` in the root.")
    gg.memories.write_memory("units", "Conversions", "lib.units.km(miles)", code="def km(miles): return miles * 1.609")
    ```

    Args:
        name: A name that no memory has yet, made of letters, digits, `-`, `_` and `.`.
        description: What it is about, in at most 256 characters.
        body: The note itself.
        code: A Python module of at most 32,768 characters, which takes no room in your context. From the next program
            on, `import lib` and call `lib.KEY.NAME`, where KEY is the memory's name in snake case.
        on_use: A whole program of at most 32,768 characters, which runs after yours each time that you write this
            memory. It can import `code`.

    Raises:
        ApiError: `conflict` if the name is taken; `limit_exceeded` if a text is too long or the scratchpad is full; and
            `invalid_argument` if the name is malformed, the description or the body is blank, or `code` has a syntax
            error.
    """
    return call(_binding.write_memory, name, description, body, code, on_use)


@operation("memories.update_memory")
def update_memory(
    name: str, description: str, body: str, *, code: str | None = None, on_use: str | None = None
) -> MemoryUsage:
    """Replaces the whole of a memory on your scratchpad.

    Nothing of the old memory is kept, so pass `code` and `on_use` again if you still want them.

    Args:
        name: The memory to replace.
        description: What it is about, in at most 256 characters.
        body: The whole new note.
        code: A Python module of at most 32,768 characters, which later programs reach as `lib.KEY` after `import lib`.
            KEY is the memory's name in snake case.
        on_use: A whole program of at most 32,768 characters, which runs after yours each time that you write this
            memory. It can import `code`.

    Raises:
        ApiError: `not_found` if there is no such memory; `limit_exceeded` if a text is too long; and
            `invalid_argument` if the description or the body is blank, or `code` has a syntax error.
    """
    return call(_binding.update_memory, name, description, body, code, on_use)


@operation("memories.create_memory")
def create_memory(
    name: str, description: str, body: str, *, code: str | None = None, on_use: str | None = None
) -> MemoryUsage:
    """Stores a new memory, whose body stays out of your context.

    Its code is not checked or loaded until you read the memory.

    ```
    gg.memories.create_memory("tests", "How to run the tests", "Run `make check` in the root.")
    ```

    Args:
        name: A name that no memory has yet, made of letters, digits, `-`, `_` and `.`.
        description: What it is about, in at most 256 characters. It may be empty only if you find memories by search.
        body: The note itself.
        code: A Python module of at most 32,768 characters. Once you have read the memory, later programs can
            `import lib` and call `lib.KEY.NAME`, where KEY is the memory's name in snake case.
        on_use: A whole program of at most 32,768 characters, which runs after yours each time that you read this
            memory. It can import `code`.

    Raises:
        ApiError: `conflict` if the name is taken; `limit_exceeded` if a text is too long or there is no room for
            another memory; and `invalid_argument` if the name is malformed or a text that is needed is blank.
    """
    return call(_binding.create_memory, name, description, body, code, on_use)


@operation("memories.read_memory")
def read_memory(name: str) -> str:
    """Returns a memory's body, and loads its code.

    Programs after this one can import the code from `lib`. To see the body yourself, open a view of it.

    ```
    gg.views.open_text("tests", gg.memories.read_memory("tests"))
    ```

    Args:
        name: The memory to read.

    Returns:
        The body, followed by the error if the code has a syntax error.

    Raises:
        ApiError: `not_found` if there is no such memory.
    """
    return call(_binding.read_memory, name)


@operation("memories.edit_memory")
def edit_memory(name: str, search: str, replace: str) -> MemoryUsage:
    """Replaces one piece of text in a memory's body.

    Args:
        name: The memory to change.
        search: The exact text to replace, not a pattern. Include enough of its surroundings to make it unique.
        replace: The text to put in its place.

    Raises:
        ApiError: `not_found` if the memory or the text is missing; `conflict` if the text occurs more than once;
            `invalid_argument` if it is empty or the body would be left blank; and `limit_exceeded` if the body would
            be too long.
    """
    return call(_binding.edit_memory, name, search, replace)


@operation("memories.search_memories")
def search_memories(keywords: Iterable[str]) -> list[MemoryHit]:
    """Finds the memories whose name, description or body holds any of some keywords.

    ```
    for hit in gg.memories.search_memories(["deploy", "staging"])[:3]:
        gg.views.open_text(hit.name, hit.read())
    ```

    Args:
        keywords: A list of words or phrases, in any letter case. Part of a word matches too.

    Returns:
        The hits. Those with more of the keywords come first, and then those with more occurrences.

    Raises:
        ApiError: `invalid_argument` if every keyword is blank.
    """
    return call(_binding.search_memories, keywords)


@operation("memories.delete_memory")
def delete_memory(name: str) -> MemoryUsage:
    """Deletes a memory, and unloads its code.

    Args:
        name: The memory to delete.

    Raises:
        ApiError: `not_found` if there is no such memory.
    """
    return call(_binding.delete_memory, name)
