"""Whole reads and writes for `os`. WASI may move only 64 KiB at once, where Linux moves all that is asked."""

import os
from collections.abc import Buffer, Callable

_read, _pread, _write = os.read, os.pread, os.write


def _gather(take: Callable[[int], bytes], length: int) -> bytes:
    """`take` is told how many bytes have been read."""
    parts = [take(0)]
    done = len(parts[0])
    while parts[-1] and done < length:
        parts.append(take(done))
        done += len(parts[-1])
    return b"".join(parts)


def read(fd: int, length: int, /) -> bytes:
    return _gather(lambda done: _read(fd, length - done), length)


def pread(fd: int, length: int, offset: int, /) -> bytes:
    return _gather(lambda done: _pread(fd, length - done, offset + done), length)


def write(fd: int, data: Buffer, /) -> int:
    done, view = _write(fd, data), memoryview(data)
    while done < view.nbytes:
        done += _write(fd, view.cast("B")[done:])
    return done


def install() -> None:
    # Not functions, so that a class which keeps one does not bind it.
    vars(os).update({ours.__name__: staticmethod(ours) for ours in (read, pread, write)})
