"""Fetch a program that you sent earlier, and run it again with changes in place of writing it anew."""

from dataclasses import dataclass

from wit_world.imports import programs as _binding

from gg._wire import alias, call, operation


@dataclass(frozen=True)
class HistoryEntry:
    """One program that the library holds, without its source."""

    id: str
    """The id that it was given when you sent it."""
    turn: int
    """The turn in which it ran. Turn 0 is the opening program's."""
    lines: int
    """How many lines its source has."""
    chars: int
    """How many characters its source has."""
    ok: bool
    """Whether it ran without failing."""
    error: str | None
    """How it failed, or `None` if it did not."""

    @alias("programs.get")
    def source(self) -> str:
        """Returns this program's source.

        Raises:
            ApiError: `not_found` if the library no longer holds it.
        """
        return get(self.id)


@operation("programs.history")
def history() -> list[HistoryEntry]:
    """Lists your earlier programs that the library still holds, oldest first.

    Failed ones are listed too. A compaction takes nothing from it.
    """
    return call(_binding.history)


@operation("programs.get")
def get(id: str) -> str:
    """Returns the source of an earlier program.

    If that program asked for a rerun, this is the source that ran last.

    Args:
        id: The id that the program was given when you sent it.

    Raises:
        ApiError: `not_found`, with the ids that the library holds, if this is not one of them.
    """
    return call(_binding.get, id)


@operation("programs.rerun")
def rerun(source: str) -> None:
    """Has another program run when this one ends, in the same turn.

    It runs in the same turn, from its first line, and shares no variables with this program. It is skipped if this
    program goes on to fail or ends the session, or is the fourth in a chain of reruns.

    ```
    for entry in gg.programs.history()[-1:]:
        gg.programs.rerun(entry.source().replace("reprot.txt", "report.txt"))
    ```

    Args:
        source: A whole program, with its imports.

    Raises:
        ApiError: `invalid_argument` if the source is blank, and `refused` if this program has asked for one already.
    """
    call(_binding.rerun, source)
