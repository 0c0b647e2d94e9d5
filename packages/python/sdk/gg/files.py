"""Read, write, list and search the files of the workspace.

A relative path starts at the workspace's root. A path that leads outside the workspace, whether by `..`, by being
absolute or through a symbolic link, fails with `refused`, and an empty one with `invalid_argument`. Results go to the
program alone: open a view to see one.
"""

from dataclasses import dataclass
from enum import StrEnum
from os import PathLike

from wit_world.imports import files as _binding

from gg._wire import call, operation


@dataclass(frozen=True)
class TextRead:
    """The lines that were read from a text file."""

    contents: str
    """The text of those lines, with no line numbers or footer added."""
    first_line: int
    """The number of the first line read, counting from 1."""
    last_line: int
    """The number of the last line read."""
    total_lines: int
    """How many lines the whole file has."""
    byte_truncated: bool
    """Whether `contents` was cut short at 256 KiB."""


@dataclass(frozen=True)
class ImageRead:
    """A description of a PNG, JPEG, GIF or WebP file, without its pixels."""

    media_type: str
    """The format, such as `image/png`."""
    label: str
    """The name that the image is shown under."""
    bytes: int
    """The size of the file."""
    shown: bool
    """Whether the image was put in front of you, which only opening a view does."""
    not_shown_reason: str | None
    """Why it was not shown."""


FileRead = TextRead | ImageRead
"""What a file held: text or an image.

Take the text from `contents`, after `isinstance(read, gg.files.TextRead)` when it may be an image.
"""


class EntryKind(StrEnum):
    """What a directory entry is."""

    FILE = "file"
    """A regular file."""
    DIRECTORY = "directory"
    """A directory."""
    OTHER = "other"
    """Anything else."""


@dataclass(frozen=True)
class DirEntry:
    """One entry of a directory."""

    name: str
    """Its name, without the directory's path."""
    kind: EntryKind
    """What it is."""


@dataclass(frozen=True)
class SearchMatch:
    """One line that matched a search."""

    path: str
    """The file's path in the workspace."""
    line: int
    """The line's number, counting from 1."""
    text: str
    """The line. Past 200 characters it is cut, with a note of how many are missing."""


@operation("files.read_file")
def read_file(path: str | PathLike[str], *, offset: int | None = None, limit: int | None = None) -> FileRead:
    """Reads a file into the program, without showing it to you.

    One call returns at most 256 KiB. When `last_line` is less than `total_lines`, read on from a later offset.

    ```
    text = gg.files.read_file("src/main.py", offset=40, limit=20).contents
    ```

    Args:
        path: The file to read.
        offset: The first line to read, counting from 1. The default is 1.
        limit: The most lines to read. The default is the rest of the file, or this agent's line cap if it has one.

    Returns:
        The text, or a description if the file is an image.

    Raises:
        ApiError: `not_found` if there is no such file, and `invalid_argument` if the offset is past its end or a
            number is negative.
    """
    return call(_binding.read_file, path, offset, limit)


@operation("files.write_file")
def write_file(path: str | PathLike[str], contents: str) -> int:
    """Creates a text file, or replaces all that it holds.

    Missing parent directories are made. The write is atomic, and an existing file keeps its permissions.

    Args:
        path: The file to write.
        contents: Its whole text, which is stored as UTF-8.

    Returns:
        The number of bytes written.

    Raises:
        ApiError: `invalid_argument` if the text has a lone surrogate, and `io_error` if it cannot be written.
    """
    return call(_binding.write_file, path, contents)


@operation("files.edit_file")
def edit_file(path: str | PathLike[str], old_string: str, new_string: str) -> None:
    """Replaces the one occurrence of a string in a file.

    Every other byte stays as it was. Text written with plain newlines also matches a file with CRLF line ends, which
    the file keeps.

    ```
    gg.files.edit_file("config.ini", "retries = 3", "retries = 5")
    ```

    Args:
        path: The file to change.
        old_string: The exact text to replace, not a pattern. Include enough of its surroundings to make it unique.
        new_string: The text to put in its place.

    Raises:
        ApiError: `not_found` if the file or the text is missing, and `conflict`, with the count, if the text occurs
            more than once.
    """
    call(_binding.edit_file, path, old_string, new_string)


@operation("files.list_dir")
def list_dir(path: str | PathLike[str] | None = None) -> list[DirEntry]:
    """Lists the entries of one directory, sorted by name.

    Args:
        path: The directory to list. The default is the workspace's root.

    Raises:
        ApiError: `not_found` if there is no such directory.
    """
    return call(_binding.list_dir, path)


@operation("files.tree")
def tree(path: str | PathLike[str] | None = None, *, depth: int | None = None) -> str:
    """Draws the files under a directory as indented text.

    Each level is indented by two spaces, and a directory's name ends with `/`. A directory at the last level says how
    many entries it hides. `.git` is left out, as is whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes.
    The text stops at 1,000 lines or 16 KiB, and says so when it does.

    ```
    gg.views.open_text("layout", gg.files.tree("src", depth=3))
    ```

    Args:
        path: The directory to draw. The default is the workspace's root.
        depth: How many levels to draw. The default is 2, and more than 10 counts as 10.

    Raises:
        ApiError: `not_found` if the path does not exist, and `invalid_argument` if it is not a directory or the depth
            is less than 1.
    """
    return call(_binding.tree, path, depth)


@operation("files.search")
def search(query: str, *, path: str | PathLike[str] | None = None, limit: int | None = None) -> list[SearchMatch]:
    """Finds the lines that match a regular expression.

    There is no paging: a result as long as the limit may be incomplete, so narrow the path or the pattern. Binary files
    and `.git` are skipped, as is whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes.

    ```
    matches = gg.files.search("TODO|FIXME", path="src", limit=200)
    ```

    Args:
        query: The regular expression, which is tried on each line by itself.
        path: The directory or file to search. The default is the whole workspace.
        limit: The most matches to return. The default is 50, and more than 200 counts as 200.

    Returns:
        The matches, ordered by path and then by line.

    Raises:
        ApiError: `invalid_argument` if the pattern is blank or malformed, and `not_found` if the path does not exist.
    """
    return call(_binding.search, query, path, limit)
