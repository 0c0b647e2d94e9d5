"""numpy's own file I/O, which goes through a duplicate of the file's descriptor. WASI cannot make one."""

import errno
import functools
import os
import sys
from typing import Any

from gg_shell import members


def _reopening(function: members.Function, place: int, flags: int) -> members.Function:
    """numpy keeps the two positions in step itself, so the file can be opened again by its name."""

    @functools.wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        file: Any = arguments[place] if len(arguments) > place else options.get("file")

        def reopen(fd: int) -> int:
            name = file if isinstance(file, str | bytes | os.PathLike) else file.name
            if isinstance(name, int) or not os.path.samestat(os.stat(name), os.fstat(fd)):
                raise OSError(errno.ENOTSUP, "numpy needs a file that it can open again by its name")
            other = os.open(name, flags)
            os.lseek(other, os.lseek(fd, 0, os.SEEK_CUR), os.SEEK_SET)
            return other

        original = os.dup
        vars(os).update(dup=reopen)
        try:
            return function(*arguments, **options)
        finally:
            vars(os).update(dup=original)

    return call


def install() -> None:
    members.wrap("numpy", "fromfile", lambda function: _reopening(function, 0, os.O_RDONLY))
    members.wrap("numpy:ndarray", "tofile", lambda function: _reopening(function, 1, os.O_WRONLY))
    # So save and load use the file's own methods, and need no name.
    vars(sys.modules["numpy.lib._format_impl"]).update(isfileobj=lambda _: False)
