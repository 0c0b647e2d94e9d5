"""All that the guest says in its own words."""

_NO_PROCESSES = "a program cannot fork or talk to a process; run a command with subprocess.run"
_NO_NETWORK = "a program has no network of its own; if you may run commands, use `curl` through subprocess.run"
_NO_TERMINAL = "there is no terminal or display"
_REASONS = {
    **dict.fromkeys(["multiprocessing", "venv", "ensurepip", "webbrowser", "imaplib"], _NO_PROCESSES),
    **dict.fromkeys(["curses", "tkinter", "turtle", "readline", "termios", "tty", "pty"], _NO_TERMINAL),
    "ssl": _NO_NETWORK,
    "ctypes": "native code cannot be loaded",
}

ABORTED = "Fatal Python error: Aborted"
STACK = "Stack (most recent call last):\n"
NO_MODULES = "No code module is loaded. One can be imported from the program after the one that loads it."
NO_ASYNC_PROCESSES = "asyncio cannot start a process here; use `await gg.shell.run.aio(command)`"
INPUT_IS_OVER = "the command has begun, and gets all of its input at the start; write everything before reading"


def no_client(module: str) -> str:
    return f"No module named {module!r}: {_NO_NETWORK}"


def no_arrays(module: str, why: str) -> str:
    why = why or f"a program has it only if it names it, so add `import {module}` to the program"
    return f"No module named {module!r}: {why}"


def thrown_in_cpp(words: str) -> str:
    return f"RuntimeError: {words} (thrown in C++, so it cannot be caught)"


def cannot_fetch(url: str) -> str:
    return f"cannot fetch {url}: {_NO_NETWORK}"


def unsupported_option(name: str) -> str:
    return f"{name} is not supported, because a command runs through gg's shell"


def unsupported_signal(number: int) -> str:
    return f"signal {number} cannot be sent to a command; use terminate()"


def forgot_import(package: str) -> str:
    return f"Did you forget to import {package!r}?"


def no_attribute(module: str, name: str) -> str:
    return f"module {module!r} has no attribute {name!r}"


def module_is_empty(module: str) -> str:
    return f"{module} is empty, because it failed as it was imported"


def module_not_named(module: str) -> str:
    return f"{module} is loaded, but only for a program that names it: add `import {module}` to the program"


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
