"""Plan your work as a list of tasks that can wait on one another.

The list is yours alone. It is always in your context, even after a compaction, so there is no call to read it. A call
that fails changes nothing.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from wit_world.imports import tasks as _binding

from gg._wire import call, operation
from gg.core import UNCHANGED, Unchanged


class TaskStatus(StrEnum):
    """How far a task has come.

    A member equals its value, so `"in_progress"` works too.
    """

    PENDING = "pending"
    """Not started."""
    IN_PROGRESS = "in_progress"
    """Being worked on."""
    DONE = "done"
    """Finished, so it holds up no other task."""


@dataclass(frozen=True)
class TaskUsage:
    """How full the list of tasks is."""

    count: int
    """How many tasks it holds, finished ones too."""
    max_tasks: int
    """How many it can hold."""


@operation("tasks.add_task")
def add_task(
    id: str, title: str, *, description: str | None = None, blocked_by: Iterable[str] | None = None
) -> TaskUsage:
    """Adds a pending task to your list.

    ```
    gg.tasks.add_task("parse", "Parse the input")
    gg.tasks.add_task("report", "Write the report", blocked_by=["parse"])
    ```

    Args:
        id: A name of your choosing, of at most 128 characters, by which other calls refer to the task.
        title: What is to be done, in at most 512 characters.
        description: Any details, in at most 4,096 characters.
        blocked_by: The ids of the tasks that must be done first. They must be on the list already.

    Raises:
        ApiError: `conflict` if the id is taken or the task would wait on itself; `not_found` if a blocker does not
            exist; `limit_exceeded` if the list is full; and `invalid_argument` if the id or the title is blank.
    """
    return call(_binding.add_task, id, title, description, () if blocked_by is None else blocked_by)


@operation("tasks.update_task")
def update_task(
    id: str,
    *,
    title: str | None = None,
    description: str | Unchanged | None = UNCHANGED,
    status: TaskStatus | str | None = None,
) -> None:
    """Changes a task's title, description or status.

    Whatever you leave out is kept.

    ```
    gg.tasks.update_task("parse", status="in_progress")
    ```

    Args:
        id: The task to change.
        title: Its new title.
        description: Its new description, or `None` to remove the one that it has.
        status: Its new status: `"pending"`, `"in_progress"` or `"done"`.

    Raises:
        ApiError: `not_found` if there is no such task, and `invalid_argument` if nothing is given to change, the title
            is blank or the status is unknown.
    """
    call(_binding.update_task, id, title, description, status)


@operation("tasks.set_blocked_by")
def set_blocked_by(id: str, blocked_by: Iterable[str]) -> None:
    """Replaces the set of tasks that must be done before a task.

    Args:
        id: The task that waits.
        blocked_by: The ids of all the tasks that must be done first. With an empty list it waits on none.

    Raises:
        ApiError: `not_found` if the task or a blocker does not exist, and `conflict` if tasks would wait on each other
            in a cycle.
    """
    call(_binding.set_blocked_by, id, blocked_by)


@operation("tasks.complete_task")
def complete_task(id: str) -> None:
    """Marks a task done.

    It stays on the list. A task that waits on others is ready once all of them are done.

    Args:
        id: The task that you have finished.

    Raises:
        ApiError: `not_found` if there is no such task.
    """
    call(_binding.complete_task, id)


@operation("tasks.remove_task")
def remove_task(id: str) -> TaskUsage:
    """Takes a task off the list, and out of every other task's blockers.

    Args:
        id: The task to remove.

    Raises:
        ApiError: `not_found` if there is no such task.
    """
    return call(_binding.remove_task, id)
