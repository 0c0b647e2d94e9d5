"""Keep a list of tasks."""

from gg._wire import alias, operation


class Task:
    """One task."""

    @alias("tasks.add_task")
    def again(self) -> None:
        """Adds this task again."""


@operation("tasks.add_task")
def add_task(title: str, *, owner: str = "") -> Task:
    """Adds a task.

    Args:
        title: What to do.
        priority: How soon.
    """


def unbound() -> None:
    """Does nothing."""
