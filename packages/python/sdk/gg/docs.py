"""Find the functions and types that you can use, and put away documentation that you have read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum

from wit_world.imports import docs as _binding

from gg._wire import call, key_of, operation


class DocKind(StrEnum):
    """What a piece of documentation describes.

    A member equals its value, so `"function"` works too.
    """

    MODULE = "module"
    """A module."""
    FUNCTION = "function"
    """A function."""
    TYPE = "type"
    """A type."""


@dataclass(frozen=True)
class DocHit:
    """One entry that a search of the documentation found."""

    key: str
    """Its qualified name, which opens its documentation."""
    kind: DocKind
    """What it is."""
    module: str
    """The id of its module, such as `files`."""
    name: str
    """Its name without the module."""
    summary: str
    """One line on what it is for."""
    signature: str
    """A function's signature or a type's declaration, on one line. It is empty for a module."""


@dataclass(frozen=True)
class DocPage:
    """One page of what a search of the documentation found."""

    total: int
    """How many entries match, on all pages."""
    offset: int
    """How many were skipped before this page."""
    hits: list[DocHit]
    """This page's entries, best first."""


@operation("docs.search")
def search(
    query: str | None = None,
    *,
    modules: Iterable[str] | None = None,
    type: str | None = None,
    kind: DocKind | str | None = None,
    offset: int | None = None,
    limit: int | None = None,
) -> DocPage:
    """Searches the documentation of all that you can call, and shows you each hit with its signature.

    Everyday words such as "grep" work, and the best match comes first. Filters alone list all that they
    keep. The hits replace the last search's in the view `search results`. To read one in full, pass its key to
    `gg.views.open_docs_view`.

    ```
    gg.docs.search("replace text")
    gg.docs.search(modules=["views"])
    ```

    Args:
        query: Words to look for, in any letter case. Part of a word matches too.
        modules: Keeps what is in any of these modules, given by id (`files`) or by path.
        type: Keeps the type of this name and the functions that use it.
        kind: Keeps one kind of entry: `"module"`, `"function"` or `"type"`.
        offset: How many hits to skip. The default is 0.
        limit: The most hits to return. The default is 20.

    Raises:
        ApiError: `invalid_argument` if there is neither a query nor a filter, the kind is unknown, or the limit is 0.
    """
    return call(_binding.search, query, () if modules is None else modules, type, kind, offset, limit)


@operation("docs.close")
def close(key: str | Callable[..., object]) -> int:
    """Closes one documentation view, to free room in your context.

    The views of a function's types stay open.

    Args:
        key: The name that the view was opened by, or the function itself.

    Returns:
        How many views were closed, which is 0 if it was not open.

    Raises:
        ApiError: `invalid_argument` if the key is blank.
    """
    return call(_binding.close, key_of(key))


@operation("docs.close_all")
def close_all() -> int:
    """Closes every documentation view, and no view of another kind.

    Returns:
        How many views were closed.
    """
    return call(_binding.close_all)
