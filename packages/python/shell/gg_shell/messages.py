"""All that the guest says in its own words."""

_NO_PROCESSES = "a program cannot start a process; use gg's shell module if you have it"
_NO_TERMINAL = "there is no terminal or display"
_REASONS = {
    **dict.fromkeys(["subprocess", "multiprocessing", "venv", "ensurepip", "webbrowser", "imaplib"], _NO_PROCESSES),
    **dict.fromkeys(["curses", "tkinter", "turtle", "readline", "termios", "tty", "pty"], _NO_TERMINAL),
    "ssl": "there is no network",
    "ctypes": "native code cannot be loaded",
}

ABORTED = "Fatal Python error: Aborted"
STACK = "Stack (most recent call last):\n"
FORGOT_SDK = "Did you forget to import 'gg'?"


def impossible(module: str) -> str:
    reason = _REASONS.get(module, "CPython for WebAssembly is built without it")
    return f"No module named {module!r}: it is not available in this sandbox, because {reason}"


def similar_libraries(names: list[str]) -> str:
    return "Available libraries with a similar name: " + ", ".join(names)


def libraries(names: list[str], dropped: int) -> str:
    return "Available libraries: " + ", ".join(names) + (f" and {dropped} more" if dropped else "")


def members(module: str, names: list[str]) -> str:
    return f"{module} has: {', '.join(names)}"


def frames_omitted(count: int, kind: str) -> str:
    return f"  [{count} {kind} frame{'' if count == 1 else 's'} omitted]\n"


def exit_status(status: int) -> str:
    """The first line of an exit's report, which the host side of the arm reads."""
    return f"SystemExit: {status}\n"
