"""Read, write, list and search the files of the workspace.

A relative path starts at the workspace's root. A path that leads outside the workspace, whether by `..`, by being
absolute or through a symbolic link, fails with `refused`, and an empty one with `invalid_argument`. Results go to the
program alone: open a view to see one.
"""

import binascii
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
    """Whether a view of these lines left out their middle. The text here is always whole."""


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
    """The whole line, without its line end."""


@dataclass(frozen=True)
class FileStat:
    """What is known of a file or a directory."""

    kind: EntryKind
    """What it is."""
    size: int
    """Its size in bytes."""
    mode: int
    """Its permission bits, such as `0o644`."""
    modified: float
    """When it was last changed, in seconds since 1970."""
    link_target: str | None
    """Where it points, if the path is a symbolic link."""


@operation("files.read_file")
def read_file(
    path: str | PathLike[str], *, offset: int | None = None, limit: int | None = None, encoding: str | None = None
) -> FileRead:
    """Reads a text file into the program, without showing it to you.

    It returns all that was asked for, up to 64 MiB, or fails. A byte order mark is left out of the text.

    ```
    text = gg.files.read_file("src/main.py", offset=40, limit=20).contents
    ```

    Args:
        path: The file to read.
        offset: The first line to read, counting from 1. The default is 1.
        limit: The most lines to read. The default is the rest of the file.
        encoding: The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else
            UTF-8.

    Returns:
        The text, or a description if the file is an image.

    Raises:
        ApiError: `not_found` if there is no such file; `invalid_argument` if its bytes do not decode or the offset is
            past its end; and `limit_exceeded` past 64 MiB.
    """
    return call(_binding.read_file, path, offset, limit, encoding)


@operation("files.write_file")
def write_file(path: str | PathLike[str], contents: str, *, encoding: str | None = None) -> int:
    """Creates a text file, or replaces all that it holds.

    Missing parent directories are made. An existing file keeps its byte order mark and the encoding that it declares,
    and its permissions, owner and links.

    Args:
        path: The file to write.
        contents: Its whole text.
        encoding: The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else
            UTF-8.

    Returns:
        The number of bytes written.

    Raises:
        ApiError: `refused` if the file is read-only; `conflict` if another agent has changed it since you read it; and
            `invalid_argument` if the encoding cannot hold the text.
    """
    return call(_binding.write_file, path, contents, encoding)


@operation("files.edit_file")
def edit_file(
    path: str | PathLike[str],
    old_string: str,
    new_string: str,
    *,
    replace_all: bool = False,
    encoding: str | None = None,
) -> None:
    """Replaces the one occurrence of a string in a file, or all of them.

    Every other byte stays as it was. Text written with plain newlines also matches a file with CRLF line ends, which
    the file keeps.

    ```
    gg.files.edit_file("config.ini", "retries = 3", "retries = 5")
    ```

    Args:
        path: The file to change.
        old_string: The exact text to replace, not a pattern. Include enough of its surroundings to make it unique.
        new_string: The text to put in its place.
        replace_all: Replaces every occurrence, of which there must be at least one.
        encoding: The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else
            UTF-8.

    Raises:
        ApiError: `not_found` if the file or the text is missing; `conflict`, with the count, if the text occurs more
            than once and not all are to be replaced; and `refused` if the file is read-only.
    """
    call(_binding.edit_file, path, old_string, new_string, replace_all, encoding)


@operation("files.read_bytes")
def read_bytes(path: str | PathLike[str], *, offset: int | None = None, limit: int | None = None) -> bytes:
    """Reads the bytes of any file, exactly as they are stored.

    It returns fewer than the limit only where the file ends.

    Args:
        path: The file to read.
        offset: How many bytes to skip. The default is 0.
        limit: The most bytes to read. The default is the rest of the file.

    Raises:
        ApiError: `not_found` if there is no such file, and `limit_exceeded` past 64 MiB.
    """
    return binascii.a2b_base64(call(_binding.read_bytes, path, offset, limit))


@operation("files.write_bytes")
def write_bytes(path: str | PathLike[str], data: bytes) -> int:
    """Creates a file from bytes, or replaces all that it holds.

    Missing parent directories are made. An existing file keeps its permissions, owner and links.

    Args:
        path: The file to write.
        data: All of its bytes.

    Returns:
        The number of bytes written.

    Raises:
        ApiError: `refused` if the file is read-only, and `conflict` if another agent has changed it since you read it.
    """
    return call(_binding.write_bytes, path, binascii.b2a_base64(data, newline=False).decode())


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
        depth: How many levels to draw. The default is 2.

    Raises:
        ApiError: `not_found` if the path does not exist, and `invalid_argument` if it is not a directory or the depth
            is less than 1.
    """
    return call(_binding.tree, path, depth)


@operation("files.search")
def search(query: str, *, path: str | PathLike[str] | None = None, limit: int | None = None) -> list[SearchMatch]:
    """Finds the lines that match a regular expression.

    It returns every match unless a limit is given, and fails past 100,000. Binary files and `.git` are skipped, as is
    whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes.

    ```
    matches = gg.files.search("TODO|FIXME", path="src")
    ```

    Args:
        query: The regular expression, which is tried on each line by itself.
        path: The directory or file to search. The default is the whole workspace.
        limit: The most matches to return. The default is all of them.

    Returns:
        The matches, ordered by path and then by line.

    Raises:
        ApiError: `invalid_argument` if the pattern is blank or malformed, and `not_found` if the path does not exist.
    """
    return call(_binding.search, query, path, limit)


@operation("files.glob")
def glob(pattern: str, *, path: str | PathLike[str] | None = None, skip_ignored: bool = False) -> list[str]:
    """Finds the files and directories whose paths match a pattern.

    `*` and `?` match within a name, hidden ones too, and `**` matches any number of directories. `[ab]` and `{js,ts}`
    give choices. No wildcard enters `.git` or a symbolic link.

    ```
    sources = gg.files.glob("**/*.py", skip_ignored=True)
    ```

    Args:
        pattern: The pattern, such as `src/**/*.json`. One that ends in `/` matches only directories.
        path: The directory where the pattern starts. The default is the workspace's root.
        skip_ignored: Leaves out whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes.

    Returns:
        The paths from the workspace's root, sorted.

    Raises:
        ApiError: `invalid_argument` if the pattern is malformed, and `limit_exceeded` past 200,000 paths.
    """
    return call(_binding.glob, pattern, path, skip_ignored)


@operation("files.stat")
def stat(path: str | PathLike[str]) -> FileStat:
    """Gives the kind, size, permissions and time of a file or directory.

    A symbolic link is followed, unless it leads nowhere in the workspace.

    Args:
        path: The file or directory to describe.

    Raises:
        ApiError: `not_found` if the path does not exist.
    """
    return call(_binding.stat, path)


@operation("files.copy")
def copy(source: str | PathLike[str], destination: str | PathLike[str], *, overwrite: bool = False) -> None:
    """Copies a file or a whole directory, with its permissions.

    Missing parent directories are made. Symbolic links inside a directory are copied as links.

    Args:
        source: The file or directory to copy.
        destination: The copy's own path, not the directory to put it in.
        overwrite: Replaces files that exist, and merges a directory into one that exists.

    Raises:
        ApiError: `not_found` if the source is missing, and `conflict` if the destination exists and is not to be
            overwritten.
    """
    call(_binding.copy, source, destination, overwrite)


@operation("files.move")
def move(source: str | PathLike[str], destination: str | PathLike[str], *, overwrite: bool = False) -> None:
    """Moves or renames a file or a directory.

    Missing parent directories are made.

    Args:
        source: The file or directory to move.
        destination: Its whole new path, not the directory to put it in.
        overwrite: Replaces a file that is at the destination.

    Raises:
        ApiError: `not_found` if the source is missing, and `conflict` if the destination is a directory, or exists and
            is not to be overwritten.
    """
    call(_binding.move, source, destination, overwrite)


@operation("files.remove")
def remove(path: str | PathLike[str], *, recursive: bool = False) -> None:
    """Deletes a file or a directory.

    Of a symbolic link, only the link is deleted.

    Args:
        path: What to delete.
        recursive: Also deletes all that a directory holds.

    Raises:
        ApiError: `not_found` if the path does not exist, and `conflict` if a directory is not empty and the removal is
            not recursive.
    """
    call(_binding.remove, path, recursive)


@operation("files.make_dir")
def make_dir(path: str | PathLike[str]) -> None:
    """Makes a directory, and any parents that it lacks.

    It is no error if the directory exists.

    Args:
        path: The directory to make.

    Raises:
        ApiError: `conflict` if a file is in the way.
    """
    call(_binding.make_dir, path)


@operation("files.set_mode")
def set_mode(path: str | PathLike[str], mode: int) -> None:
    """Sets the permissions of a file or directory, as `chmod` does.

    Args:
        path: The file or directory to change.
        mode: The permission bits, such as `0o755`, which is 493.

    Raises:
        ApiError: `not_found` if the path does not exist, and `invalid_argument` if the mode has other bits than the
            nine permissions.
    """
    call(_binding.set_mode, path, mode)
