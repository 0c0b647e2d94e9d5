"""The program that runs one step of a smolagents agent, inside gg. It keeps the variables in /tmp for the next."""

import ast
import contextlib
import io
import json
import linecache
import marshal
import pickle
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from lib import agent_step as host  # type: ignore[import-not-found]

KEPT = Path("/tmp/.agent")
MAX_PRINTED = 50_000


class Answered(BaseException):
    """`final_answer` ends the step."""


def plain(value: object) -> Any:
    """Turns a value into what JSON can hold."""

    def other(item: Any) -> object:
        if isinstance(item, set | frozenset):
            return list(item)
        return item.tolist() if hasattr(item, "tolist") else str(item)

    try:
        return json.loads(json.dumps(value, default=other, allow_nan=False))
    except (TypeError, ValueError):
        return str(value)


def tool(name: str) -> Callable[..., object]:
    def call(*positional: object, **named: object) -> object:
        value = host.call(name, [plain(item) for item in positional], {key: plain(named[key]) for key in named})
        if name == "final_answer":
            raise Answered
        return value

    return call


def load_pickler() -> Any:
    compiled = KEPT / "cloudpickle"
    if not compiled.exists():
        compiled.write_bytes(marshal.dumps(compile(host.pickler(), "cloudpickle.py", "exec")))
    module = sys.modules["cloudpickle"] = ModuleType("cloudpickle")
    exec(marshal.loads(compiled.read_bytes()), vars(module))
    return module.Pickler


class Variables:
    """Saves and restores a namespace. Its functions go on seeing that namespace, and not a copy."""

    def __init__(self, namespace: dict[str, Any], tools: list[str]) -> None:
        self.namespace, self.pickler = namespace, load_pickler()
        self.tools = {name: tool(name) for name in tools}
        self.outside: dict[str, object] = {**self.tools, "": namespace}
        self.names = {id(value): name for name, value in self.outside.items()}

    def restore(self) -> None:
        if (KEPT / "variables").exists():
            reader: Any = type(
                "Reader", (pickle.Unpickler,), {"persistent_load": lambda _, name: self.outside.get(name)}
            )
            self.namespace.update(reader(io.BytesIO((KEPT / "variables").read_bytes())).load())
        self.namespace.update(self.tools)

    def dump(self, value: object) -> bytes:
        class Writer(self.pickler):  # type: ignore[misc, name-defined]
            def persistent_id(_, item: object) -> str | None:  # noqa: N805
                return self.names.get(id(item))

        writer = Writer(file := io.BytesIO())
        writer.globals_ref[id(self.namespace)] = self.namespace
        writer.dump(value)
        return file.getvalue()

    def save(self) -> list[str]:
        """Returns the names that cannot be kept."""
        # A file that a `with` block has closed is no loss.
        kept = {
            name: value
            for name, value in self.namespace.items()
            if not name.startswith("__") and not (isinstance(value, io.IOBase) and value.closed)
        }
        lost = []
        try:
            data = self.dump(kept)
        except Exception:
            for name, value in kept.items():
                try:
                    self.dump(value)
                except Exception:
                    lost.append(name)
            data = self.dump({name: kept[name] for name in kept if name not in lost})
        (KEPT / "next").write_bytes(data)
        (KEPT / "next").replace(KEPT / "variables")
        return lost


def evaluate(file: str, code: str, namespace: dict[str, Any]) -> object:
    """Runs the code, and returns the value of its last line, if that is an expression."""
    tree = ast.parse(code, file)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(tree, file, "exec"), namespace)
        return None
    exec(compile(ast.Module(tree.body[:-1], []), file, "exec"), namespace)
    return eval(compile(ast.Expression(last.value), file, "eval"), namespace)


def remember(code: str) -> str:
    """Gives the code a file name, by which this step's and later steps' tracebacks quote it."""
    steps = KEPT / "steps"
    sources = [*(json.loads(steps.read_text()) if steps.exists() else []), code]
    steps.write_text(json.dumps(sources))
    for number, source in enumerate(sources, 1):
        file = f"/workspace/<step {number}>"  # gg reports the lines of the workspace's files
        linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    return file


class Tee(io.StringIO):
    """What a step prints also reaches gg, which has it even if the step is stopped."""

    def __init__(self) -> None:
        super().__init__()
        self.real = sys.stdout

    def write(self, text: str) -> int:
        if self.tell() <= MAX_PRINTED:
            super().write(text)
        return self.real.write(text)


def main(code: str) -> None:
    KEPT.mkdir(exist_ok=True)
    given, file = host.begin(), remember(code)
    # The program's own module must outlive its place in sys.modules.
    _, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    namespace = vars(sys.modules["__main__"])
    variables = Variables(namespace, given["tools"])
    variables.restore()
    namespace.update(given["variables"])

    output, error = None, ""
    with contextlib.redirect_stdout(Tee()) as printed:
        try:
            output = plain(evaluate(file, code, namespace))
        except Answered:
            pass
        except (Exception, SystemExit) as raised:
            error = "".join(traceback.format_exception(raised))
    notes = [f"[{name} is not defined here, since JSON cannot hold it]\n" for name in given["unfit"]]
    notes += [f"[{name} cannot be kept for the next step]\n" for name in variables.save()]
    text = printed.getvalue()
    if len(text) > MAX_PRINTED:
        text = f"{text[:MAX_PRINTED]}\n[cut at {MAX_PRINTED} characters]\n"
    host.end(output, text + "".join(notes), error)
