"""The exception that a failed call raises, and the types that several modules share."""

from enum import Enum, StrEnum
from typing import Final


class ErrorCode(StrEnum):
    """Why a call failed.

    A member equals its value, so `error.code == "not_found"` works too.
    """

    INVALID_ARGUMENT = "invalid_argument"
    """An argument was blank, malformed or out of range."""
    NOT_FOUND = "not_found"
    """What the call named does not exist."""
    CONFLICT = "conflict"
    """The call clashes with the current state, as a duplicate or an ambiguous match does."""
    REFUSED = "refused"
    """The call is barred, as one on a path outside the workspace is."""
    UNAVAILABLE = "unavailable"
    """This agent was not granted the operation."""
    LIMIT_EXCEEDED = "limit_exceeded"
    """A cap or a timeout was reached."""
    IO_ERROR = "io_error"
    """The operating system or a child process failed."""
    OTHER = "other"
    """gg itself failed."""


class ApiError(Exception):
    """The exception that every gg function raises when it fails.

    Branch on `code`, not on the text. It is also `gg.ApiError`.

    ```
    try:
        gg.files.read_file("notes.md")
    except gg.ApiError as error:
        if error.code != gg.ErrorCode.NOT_FOUND:
            raise
    ```
    """

    code: ErrorCode
    """Why the call failed."""
    operation: str
    """The operation that failed, such as `read_file`."""
    message: str
    """What went wrong, without the operation and the code."""

    def __init__(self, code: ErrorCode, operation: str, message: str) -> None:
        super().__init__(code, operation, message)
        self.code = ErrorCode(code)
        self.operation = operation
        self.message = message

    def __str__(self) -> str:
        return f"{self.operation} failed with {self.code}: {self.message}"


class Unchanged(Enum):
    """The default of an argument that edits an optional field.

    Pass a string to set such a field, `None` to clear it, or nothing to keep it.
    """

    UNCHANGED = "unchanged"
    """Keeps the field as it is. It is also `gg.UNCHANGED`."""


UNCHANGED: Final = Unchanged.UNCHANGED
