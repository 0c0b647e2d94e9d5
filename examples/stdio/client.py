"""A host in Python: it gives programs one of its own functions, through `gg exec --stdio`.

Run it as `python3 client.py PATH/TO/gg`. It needs Python 3.11, and only the standard library.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NotRequired, Self, TypedDict, cast


class Result(TypedDict):
    """Some of the fields that `gg exec --json` prints."""

    ok: bool
    logs: list[str]
    views: list[dict[str, str]]
    error: NotRequired[str]


@dataclass
class Tool:
    """A function, documented by its docstring, with the JSON Schemas of its arguments and its result."""

    function: Callable[..., object]
    takes: dict[str, Any]
    returns: dict[str, Any]


class Sandbox:
    """One gg process, whose programs import the tools as the module `host`."""

    def __init__(self, command: Sequence[str], tools: Sequence[Tool] = ()) -> None:
        self._tools = {tool.function.__name__: tool for tool in tools}
        self._gg = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        declared = [
            {"name": name, "description": t.function.__doc__, "inputSchema": t.takes, "outputSchema": t.returns}
            for name, t in self._tools.items()
        ]
        self._request({"type": "open", "schema": 1, "libraries": [{"name": "host", "tools": declared}]})

    def run(self, program: str) -> Result:
        """Runs one program. Its own failure is in the result, and gg's is a RuntimeError."""
        return cast(Result, self._request({"type": "run", "program": program})["result"])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._gg.communicate()

    def _request(self, request: dict[str, Any]) -> dict[str, Any]:
        assert self._gg.stdout
        self._send(request)
        for line in self._gg.stdout:
            message: dict[str, Any] = json.loads(line)
            match message["type"]:
                case "call":
                    self._answer(message["call"], self._tools[message["tool"]], message["arguments"])
                case "ask":
                    self._send({"type": "return", "call": message["call"], "value": False})
                case "error":
                    raise RuntimeError(message["error"])
                case "ready" | "result":
                    return message
        raise RuntimeError(f"gg exited with status {self._gg.wait()}")

    def _answer(self, call: int, tool: Tool, arguments: dict[str, Any]) -> None:
        try:
            self._send({"type": "return", "call": call, "value": tool.function(**arguments)})
        except Exception as error:
            self._send({"type": "return", "call": call, "error": f"{type(error).__name__}: {error}"})

    def _send(self, message: dict[str, Any]) -> None:
        print(json.dumps(message, allow_nan=False), file=self._gg.stdin, flush=True)


def in_stock(part: str) -> int:
    """Counts the units of a part that are in the warehouse."""
    return {"bolt": 120, "nut": 80}[part]


def main() -> None:
    takes = {"type": "object", "properties": {"part": {"type": "string"}}, "required": ["part"]}
    tool = Tool(in_stock, takes, returns={"type": "integer"})
    with Sandbox([sys.argv[1], "exec", "--stdio", "--language", "python"], [tool]) as sandbox:
        for parts in (["bolt", "nut"], ["washer"]):
            result = sandbox.run(f"from lib import host\n\nprint(sum(host.in_stock(p) for p in {parts}))")
            print(result.get("error") or "\n".join(result["logs"]))


if __name__ == "__main__":
    main()
