"""End your work and say how it came out.

These calls return like any other. The session ends after the program does.
"""

from collections.abc import Iterable

from wit_world.imports import session as _binding

from gg._wire import call, operation


@operation("session.finish")
def finish(summary: str) -> None:
    """Declares the task done.

    The rest of the program still runs, and then the session ends.

    Args:
        summary: What you did, for whoever set the task.

    Raises:
        ApiError: `invalid_argument` if the summary is empty.
    """
    call(_binding.finish, summary)


@operation("session.give_up")
def give_up(reason: str) -> None:
    """Declares that you cannot do the task.

    The rest of the program still runs, and then the session ends. What you changed stays.

    Args:
        reason: What stopped you, and what you did get done.

    Raises:
        ApiError: `invalid_argument` if the reason is empty.
    """
    call(_binding.give_up, reason)


@operation("session.approve")
def approve() -> None:
    """Ends a review by accepting the work.

    Raises:
        ApiError: `unavailable` if you are not a reviewer.
    """
    call(_binding.approve)


@operation("session.request_changes")
def request_changes(items: Iterable[str]) -> None:
    """Ends a review by sending the work back with a list of changes.

    ```
    gg.session.request_changes(["Handle an empty input.", "Add a test for it."])
    ```

    Args:
        items: The changes that you want, one to a string. Blank ones are dropped.

    Raises:
        ApiError: `invalid_argument` if no item is left, and `unavailable` if you are not a reviewer.
    """
    call(_binding.request_changes, items)
