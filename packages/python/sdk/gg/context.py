"""Make room in your context, by putting away what you no longer need."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike

from wit_world.imports import context as _binding

from gg._wire import call, operation


@dataclass(frozen=True)
class Reclaim:
    """What a call took out of your context."""

    items: int
    """How many messages and views went."""
    reclaimed_tokens: int
    """About how many tokens they took."""
    paths: list[str]
    """The files whose views were among them."""
    detail: str
    """The same, as a sentence."""


@dataclass(frozen=True)
class ArchiveHit:
    """One archived message that a search found."""

    seq: int
    """Its place in the archive. What was archived later has a higher number."""
    role: str
    """The role that it had in the conversation."""
    text: str
    """Its whole text."""


@dataclass(frozen=True)
class ArchiveSearch:
    """What a search of the archive found."""

    archive_empty: bool
    """Whether nothing has been archived at all, so that no other query would match either."""
    hits: list[ArchiveHit]
    """Every message that matches, newest first."""


@operation("context.evict_file_view")
def evict_file_view(path: str | PathLike[str] | None = None) -> Reclaim:
    """Drops the views of one file, or of all files, from your context.

    Outdated copies go too. The file is untouched, and you can open it again.

    Args:
        path: The file whose views to drop. The default is every file.

    Raises:
        ApiError: `invalid_argument` if the path is empty.
    """
    return call(_binding.evict_file_view, path)


@operation("context.archive_thread")
def archive_thread(spans: Iterable[tuple[int, int]]) -> Reclaim:
    """Moves the results of earlier turns out of your context, into an archive that you can search.

    Your own messages of those turns are discarded, not archived. The present turn always stays.

    ```
    gg.context.archive_thread([(1, 12), (15, 15)])
    ```

    Args:
        spans: From 1 to 32 `(from, to)` pairs of turn numbers. Both ends are included, and spans may overlap.

    Raises:
        ApiError: `invalid_argument` if there are no spans or over 32, or one ends before it starts.
    """
    return call(_binding.archive_thread, spans)


@operation("context.search_archive")
def search_archive(query: str) -> ArchiveSearch:
    """Finds the archived messages that hold some text.

    The hits go to the program alone: open a view to see one.

    ```
    for hit in gg.context.search_archive("permission denied").hits:
        gg.views.open_text(f"archived {hit.seq}", hit.text)
    ```

    Args:
        query: The text to look for, in any letter case. It is not a pattern.

    Raises:
        ApiError: `invalid_argument` if the query is blank.
    """
    return call(_binding.search_archive, query)


@operation("context.compact")
def compact(summary: str, *, files: Iterable[str | PathLike[str]] | None = None) -> None:
    """Replaces the conversation so far with your summary of it, once this turn is over.

    Your tasks, memories and loaded code are kept, as are the skills that you have read. If a program calls this more
    than once, its last call counts.

    ```
    gg.context.compact("The parser is fixed and tested. Next: the date format in the report.", files=["report.py"])
    ```

    Args:
        summary: All that you need to carry on: what is done, what you learned and what is left. Up to 64 KiB.
        files: Up to 64 files to be shown again afterwards.

    Raises:
        ApiError: `invalid_argument` if the summary is blank, and `limit_exceeded` if it is too long or there are too
            many files.
    """
    call(_binding.compact, summary, () if files is None else files)
