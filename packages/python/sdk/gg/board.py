"""File issues that other agents work on, each in a git worktree of its own, and that gg merges once they pass review.

One board serves the whole run. It is always in your context, so there is no call to read it. A call that fails changes
nothing.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from wit_world.imports import board as _binding

from gg._wire import alias, call, operation
from gg.core import UNCHANGED, Unchanged


class IssueStatus(StrEnum):
    """A status that you can give an issue.

    A member equals its value, so `"in_progress"` works too. Only gg marks an issue as in review or failed.
    """

    OPEN = "open"
    """Not started."""
    IN_PROGRESS = "in_progress"
    """Being worked on."""
    DONE = "done"
    """Finished, so it holds up no other issue."""


@dataclass(frozen=True)
class BoardUsage:
    """How full the board is."""

    epics: int
    """How many epics it holds."""
    max_epics: int
    """How many epics it can hold."""
    issues: int
    """How many issues it holds, finished ones too."""
    max_issues: int
    """How many issues it can hold."""


@dataclass(frozen=True)
class Created:
    """An epic that has just been added."""

    id: str
    """Its id, which is its prefix in upper case."""
    board: BoardUsage
    """How full the board is now."""


@dataclass(frozen=True)
class CreatedIssue:
    """An issue that has just been filed."""

    id: str
    """Its id, such as `PARSE-1`, or `ISSUE-1` if it has no epic."""
    board: BoardUsage
    """How full the board is now."""

    @alias("board.wait_for_issue")
    def wait(self) -> str:
        """Has you sleep, once this turn has ended, until this issue is done or has failed.

        It returns an acknowledgement at once. A notice gives you the outcome on your next turn.

        Raises:
            ApiError: `not_found` if the issue has been removed.
        """
        return wait_for_issue(self.id)


@operation("board.create_epic")
def create_epic(prefix: str, title: str, description: str) -> Created:
    """Adds an epic, which groups issues and gives their ids a prefix.

    Args:
        prefix: From 3 to 6 letters, A to Z. In upper case it is the epic's id.
        title: What the epic is for, in at most 512 bytes.
        description: What its issues have in common, in at most 12 KiB.

    Raises:
        ApiError: `invalid_argument` if the prefix is malformed or a text is blank; `conflict` if the id is taken; and
            `limit_exceeded` if a text is too long or the board is full.
    """
    return call(_binding.create_epic, prefix, title, description)


@operation("board.create_issue")
def create_issue(
    title: str,
    in_scope: str,
    out_of_scope: str,
    completion_criteria: str,
    agent: str,
    *,
    description: str | None = None,
    blocked_by: Iterable[str] | None = None,
    epic_id: str | None = None,
    reviewers: Iterable[str] | None = None,
) -> CreatedIssue:
    """Files an issue, whose agent starts as soon as its blockers are done.

    That agent sees nothing of your conversation, and its worktree has only what is committed. When it finishes, the
    reviewers judge its work in turn, and gg merges what they approve. Each text but the title may have 12 KiB.

    ```
    issue = gg.board.create_issue("Parse dates", "dates.py", "Time zones", "The tests pass", "builder")
    issue.wait()
    ```

    Args:
        title: What is to be done, in at most 512 bytes.
        in_scope: What the work covers.
        out_of_scope: What it must leave alone.
        completion_criteria: How to tell that it is done.
        agent: The profile that does the work, from your roster.
        description: Anything else that the agent needs to know.
        blocked_by: The ids of the issues that must be done first.
        epic_id: The epic that it belongs to.
        reviewers: The profiles that must approve the work, from your roster.

    Raises:
        ApiError: `invalid_argument` if a required text is blank, a profile is not on your roster, or the board needs a
            reviewer and none is named; `not_found` if the epic or a blocker does not exist; and `limit_exceeded` if a
            text is too long or the board is full.
    """
    created: Created = call(
        _binding.create_issue,
        title,
        in_scope,
        out_of_scope,
        completion_criteria,
        agent,
        description,
        () if blocked_by is None else blocked_by,
        epic_id,
        () if reviewers is None else reviewers,
    )
    return CreatedIssue(created.id, created.board)


@operation("board.update_issue")
def update_issue(
    id: str,
    *,
    title: str | None = None,
    description: str | Unchanged | None = UNCHANGED,
    in_scope: str | None = None,
    out_of_scope: str | None = None,
    completion_criteria: str | None = None,
    status: IssueStatus | str | None = None,
    epic: str | Unchanged | None = UNCHANGED,
) -> None:
    """Changes an issue's texts, status or epic.

    Whatever you leave out is kept.

    Args:
        id: The issue to change.
        title: Its new title.
        description: Its new description, or `None` to remove the one that it has.
        in_scope: What the work now covers.
        out_of_scope: What it must now leave alone.
        completion_criteria: How to tell now that it is done.
        status: Its new status: `"open"`, `"in_progress"` or `"done"`.
        epic: The id of its new epic, or `None` for no epic. The issue keeps its own id.

    Raises:
        ApiError: `not_found` if there is no such issue or epic; `invalid_argument` if nothing is given to change, a
            required text is blank or the status is unknown; and `limit_exceeded` if a text is too long.
    """
    call(_binding.update_issue, id, title, description, in_scope, out_of_scope, completion_criteria, status, epic)


@operation("board.set_issue_blocked_by")
def set_issue_blocked_by(id: str, blocked_by: Iterable[str]) -> None:
    """Replaces the set of issues that must be done before an issue starts.

    Args:
        id: The issue that waits.
        blocked_by: The ids of all the issues that must be done first. With an empty list it waits on none.

    Raises:
        ApiError: `not_found` if the issue or a blocker does not exist; `conflict` if issues would wait on each other in
            a cycle; and `invalid_argument` if an id is blank.
    """
    call(_binding.set_issue_blocked_by, id, blocked_by)


@operation("board.remove_epic")
def remove_epic(id: str) -> BoardUsage:
    """Takes an epic off the board, and leaves its issues there without one.

    Args:
        id: The epic to remove.

    Raises:
        ApiError: `not_found` if there is no such epic.
    """
    return call(_binding.remove_epic, id)


@operation("board.remove_issue")
def remove_issue(id: str) -> BoardUsage:
    """Takes an issue off the board, and out of every other issue's blockers.

    Args:
        id: The issue to remove.

    Raises:
        ApiError: `not_found` if there is no such issue.
    """
    return call(_binding.remove_issue, id)


@operation("board.wait_for_issue")
def wait_for_issue(id: str) -> str:
    """Has you sleep, once this turn has ended, until an issue is done or has failed.

    It returns an acknowledgement at once, and the rest of this program runs first. A notice gives you the outcome on
    your next turn. Call it for each of several issues to sleep until all have ended.

    Args:
        id: The issue to wait for.

    Raises:
        ApiError: `not_found` if there is no such issue, and `invalid_argument` if it is the one that you work on.
    """
    return call(_binding.wait_for_issue, id)
