"""Real modes and whole listings for `os`. WASI has no words for them, so the host is asked."""

import errno
import functools
import operator
import os
import posix
import stat as modes
import struct
import sys
import types
from collections.abc import Callable, Iterator
from typing import Any, Self

from wit_world.imports import system

type _Path = int | str | bytes | os.PathLike[Any]

_USUAL_FILE, _USUAL_DIRECTORY = 0o666, 0o777
_NS = 1_000_000_000
# WASI's dirent: the next cookie, the inode, the name's length and the type. The name follows.
_DIRENT = struct.Struct("<QQIB3x")
_ROOM = 1 << 16
_FILE_TYPES = {1: modes.S_IFBLK, 2: modes.S_IFCHR, 3: modes.S_IFDIR, 4: modes.S_IFREG, 7: modes.S_IFLNK}
# What WASI's stat leaves at 0, such as st_blocks.
_UNKNOWN = (0,) * (os.stat_result.n_fields - 16)

_fstat, _open, _mkdir = os.fstat, os.open, os.mkdir

# There is no host to ask while the snapshot is made.
hosted = False


def _place(path: _Path, dir_fd: int | None = None, follow: bool = True) -> system.Place:
    if isinstance(path, int):
        return system.Place(_number(path), b"", b"", True)
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise ValueError("embedded null byte")
    if dir_fd is None or encoded[:1] in (b"/", b""):
        return system.Place(0, os.getcwdb(), encoded, bool(follow))
    return system.Place(_number(dir_fd), b"", encoded, bool(follow))


def _number(fd: int) -> int:
    # A standard stream has none.
    if number := _fstat(fd).st_ino:
        return number
    raise OSError(errno.ENOTSUP, os.strerror(errno.ENOTSUP))


def _check(code: int, path: _Path) -> None:
    if code:
        raise OSError(code, os.strerror(code), path if isinstance(path, int) else os.fspath(path))


def stat(path: _Path, *, dir_fd: int | None = None, follow_symlinks: bool = True) -> os.stat_result:
    if isinstance(path, int) and path in (0, 1, 2):
        return _fstat(path)
    s = system.describe(_place(path, dir_fd, follow_symlinks))
    _check(s.errno, path)
    a, m, c = s.accessed, s.modified, s.changed
    times = (a // _NS, m // _NS, c // _NS, a / _NS, m / _NS, c / _NS, a, m, c)
    return os.stat_result((s.mode, s.inode, s.device, s.links, s.owner, s.group, s.size, *times, *_UNKNOWN))


def lstat(path: _Path, *, dir_fd: int | None = None) -> os.stat_result:
    return stat(path, dir_fd=dir_fd, follow_symlinks=False)


def fstat(fd: int) -> os.stat_result:
    return stat(operator.index(fd))


def chmod(path: _Path, mode: int, *, dir_fd: int | None = None, follow_symlinks: bool = True) -> None:
    _check(system.change_mode(_place(path, dir_fd, follow_symlinks), operator.index(mode) & 0o7777, False), path)


def fchmod(fd: int, mode: int) -> None:
    chmod(operator.index(fd), mode)


def access(
    path: _Path, mode: int, *, dir_fd: int | None = None, effective_ids: bool = False, follow_symlinks: bool = True
) -> bool:
    return not system.check_access(_place(path, dir_fd, follow_symlinks), operator.index(mode) & 7)


def mkdir(path: str, mode: int = _USUAL_DIRECTORY, *, dir_fd: int | None = None) -> None:
    _mkdir(path, mode, dir_fd=dir_fd)
    if mode != _USUAL_DIRECTORY:
        _check(system.change_mode(_place(path, dir_fd), mode & 0o7777, True), path)


def open_file(path: str, flags: int, mode: int = 0o777, *, dir_fd: int | None = None) -> int:
    # O_RDONLY is 0 everywhere else, so programs leave it out.
    flags |= 0 if flags & os.O_RDWR else os.O_RDONLY
    if not flags & os.O_CREAT or mode == _USUAL_FILE:
        return _open(path, flags, mode, dir_fd=dir_fd)
    # Only a file that this call makes gets the mode.
    try:
        fd = _open(path, flags | os.O_EXCL, mode, dir_fd=dir_fd)
    except FileExistsError:
        pass
    else:
        if code := system.change_mode(_place(fd), mode & 0o7777, True):
            os.close(fd)
        _check(code, path)
        return fd
    return _open(path, flags, mode, dir_fd=dir_fd)


def _entries(path: _Path) -> Iterator[tuple[Any, int, int]]:
    """Yields each name, as bytes if the path is, with its inode and WASI's number for its type."""
    place, cookie, more = _place(path), 0, True
    as_bytes = not isinstance(path, int) and isinstance(os.fspath(path), bytes)
    while more:
        listing = system.read_directory(place, cookie, _ROOM)
        _check(listing.errno, path)
        data, end = listing.entries, 0
        more = len(data) == _ROOM
        while (start := end + _DIRENT.size) <= len(data):
            following, inode, length, kind = _DIRENT.unpack_from(data, end)
            if (end := start + length) > len(data):
                break
            cookie, name = following, data[start:end]
            if name not in (b".", b".."):
                yield name if as_bytes else name.decode(), inode, kind


def listdir(path: _Path | None = None) -> list[Any]:
    return [name for name, _, _ in _entries("." if path is None else path)]


class DirEntry:
    __slots__ = ("_dir_fd", "_inode", "_stats", "_type", "name", "path")
    __module__ = "posix"
    __class_getitem__ = classmethod(types.GenericAlias)  # type: ignore[var-annotated]

    def __init__(self, prefix: Any, dir_fd: int | None, name: Any, inode: int, kind: int) -> None:
        self.name, self.path = name, prefix + name
        self._dir_fd, self._inode, self._type = dir_fd, inode, _FILE_TYPES.get(kind)
        self._stats: dict[bool, os.stat_result] = {}

    def __fspath__(self) -> Any:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"

    def inode(self) -> int:
        return self._inode

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        if follow_symlinks not in self._stats:
            self._stats[follow_symlinks] = stat(self.path, dir_fd=self._dir_fd, follow_symlinks=follow_symlinks)
        return self._stats[follow_symlinks]

    def _is(self, kind: int, follow: bool) -> bool:
        if self._type and not (follow and self._type == modes.S_IFLNK):
            return self._type == kind
        try:
            return modes.S_IFMT(self.stat(follow_symlinks=follow).st_mode) == kind
        except FileNotFoundError:
            return False

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._is(modes.S_IFDIR, follow_symlinks)

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self._is(modes.S_IFREG, follow_symlinks)

    def is_symlink(self) -> bool:
        return self._is(modes.S_IFLNK, False)

    def is_junction(self) -> bool:
        return False


class ScandirIterator:
    def __init__(self, path: _Path | None = None) -> None:
        path = "." if path is None else path
        if isinstance(path, int):
            prefix, dir_fd = "", path
        else:
            folder: Any = os.fspath(path)
            prefix, dir_fd = os.path.join(folder, folder[:0]), None
        self._rest = iter([DirEntry(prefix, dir_fd, *entry) for entry in _entries(path)])

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> DirEntry:
        return next(self._rest)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._rest = iter(())


def _once_hosted(ours: Callable[..., Any], original: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(original)
    def either(*arguments: Any, **options: Any) -> Any:
        return (ours if hosted else original)(*arguments, **options)

    # Not a function, so that a class which keeps it does not bind it.
    return staticmethod(either)


def _with_cause(error: BaseException) -> BaseException:
    """builder/hooks.py has each error of the C library pass through here before it is raised."""
    if hosted and isinstance(error, OSError) and error.errno == errno.EIO and system.disk_is_full():
        return OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    return error


def install() -> None:
    vars(sys).update(_gg_err=_with_cause)
    replacements: dict[str, Callable[..., Any]] = {"open": open_file, "scandir": ScandirIterator}
    replacements |= {ours.__name__: ours for ours in (access, chmod, fchmod, fstat, listdir, lstat, mkdir, stat)}
    for name, ours in replacements.items():
        original = getattr(os, name, ours)
        replacement = _once_hosted(ours, original)
        for able in os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks, os.supports_effective_ids:
            if original in able:
                able.add(replacement)
        for module in os, posix:
            setattr(module, name, replacement)
    for module in os, posix:
        vars(module).update(DirEntry=DirEntry)
