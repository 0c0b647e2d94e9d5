"""Writes what subprocess was given as a line for gg's shell."""

import errno
import os
import re
import shlex
from collections.abc import Mapping
from typing import Any

type _Word = str | bytes | os.PathLike[Any]

_NOT_UTF8 = re.compile("[\udc80-\udcff]")
_VARIABLE = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_TEMP = "/tmp"
_CANNOT_START = 126, 127
_CAUSES = {"Permission denied": errno.EACCES, "Is a directory": errno.EACCES, "Not a directory": errno.ENOTDIR}

# Where the program began, which is where commands do, and the variables that both began with.
_home = "/"
_inherited: dict[str, str] = {}


def note_start() -> None:
    global _home, _inherited
    _home, _inherited = os.getcwd(), dict(os.environ)


def _quote(word: _Word) -> str:
    text = os.fsencode(word).decode(errors="surrogateescape")
    if "\0" in text:
        raise ValueError("embedded null byte")
    # A command line must be UTF-8, so the shell makes any other byte.
    return _NOT_UTF8.sub(lambda byte: rf"""'"$(printf '\{ord(byte[0]) - 0xDC00:o}')"'""", shlex.quote(text))


def quote_path(path: str) -> str:
    """Names a place of the program's as a command finds it, which on some machines has the two under other paths."""
    if path == _home or path.startswith(_home + "/"):
        return _quote("." + path.removeprefix(_home))
    # A program that has the host's /proc is unconfined, and has the host's /tmp too.
    if (path + "/").startswith(_TEMP + "/") and not os.path.exists("/proc"):
        return '"$TMPDIR"' + _quote(path.removeprefix(_TEMP))
    return _quote(path)


class CommandLine:
    def __init__(
        self, args: Any, shell: bool, executable: _Word | None, cwd: _Word | None, env: Mapping[Any, Any] | None
    ) -> None:
        words = [args] if isinstance(args, str | bytes | os.PathLike) else list(args)
        if shell and (executable or len(words) > 1):
            words, shell = [executable or "sh", "-c", *words], False
        elif executable:
            words[0] = executable
        self._program, self._cwd = None if shell else os.fsdecode(words[0]), cwd
        steps = [*_enter(cwd), *_export(os.environ if env is None else env)]
        # exec, so that a word is never a builtin, a keyword or an assignment.
        self.text = "\n".join([*steps, " ".join(["eval" if shell else "exec", *map(_quote, words)])])

    def check_start(self, status: int, complaints: bytes) -> None:
        """Raises what subprocess does for a program or a folder that is not there."""
        if status not in _CANNOT_START:
            return
        last = complaints.decode(errors="surrogateescape").rstrip("\n").rpartition("\n")[2]
        # The shell of a script that the command ran would give the script's name in place of its own.
        if said := re.fullmatch(r"/\S*bin/(?:ba)?sh: (?:line )?\d+: (.*)", last):
            code = next((code for words, code in _CAUSES.items() if last.endswith(words)), errno.ENOENT)
            if said[1].startswith("cd: ") and self._cwd is not None:
                raise OSError(code, os.strerror(code), self._cwd)
            if self._program and re.match(rf"(exec: )?(.*/)?{re.escape(self._program.removeprefix('./'))}: ", said[1]):
                raise OSError(code, os.strerror(code), self._program)


def _enter(cwd: _Word | None) -> list[str]:
    here = os.getcwd()
    if cwd is None and here == _home:
        return []
    folder = os.fsdecode(cwd or ".")
    if here == _home and not os.path.isabs(folder):
        return [f"cd {_quote(os.path.join('.', folder))} || exit 127"]
    return [f"cd {quote_path(os.path.join(here, folder))} || exit 127"]


def _export(env: Mapping[Any, Any]) -> list[str]:
    """A confined program sees none of a command's variables, so it can only add to them."""
    wanted = {os.fsdecode(name): os.fsdecode(value) for name, value in env.items()}
    changed = {name: value for name, value in wanted.items() if _inherited.get(name) != value}
    if illegal := [name for name in changed if not _VARIABLE.fullmatch(name)]:
        raise ValueError(f"illegal environment variable name {illegal[0]!r}")
    steps = [f"unset {name}" for name in _inherited if name not in wanted and _VARIABLE.fullmatch(name)]
    return steps + [f"export {name}={_quote(value)}" for name, value in changed.items()]
