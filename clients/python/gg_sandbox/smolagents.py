"""An executor for smolagents' CodeAgent."""

import inspect
import re
from collections.abc import Callable
from importlib import resources
from typing import Any

import cloudpickle
from smolagents.local_python_executor import CodeOutput, InterpreterError, PythonExecutor

from gg_sandbox import Library, Sandbox

_STEP = resources.files("gg_sandbox").joinpath("_step.py").read_text(encoding="utf-8")
_NOT_THE_STEPS = re.compile(r'^  File "program\.py".*\n(    .*\n)*|/workspace/(?=<step)', re.MULTILINE)


class SandboxExecutor(PythonExecutor):  # type: ignore[misc]
    """Runs a CodeAgent's code in gg, and its tools and managed agents in this process.

    Variables, functions, classes and imports last from step to step. What passes to and from the host is JSON.

    Args:
        tool_timeout: The seconds that one call of a tool or a managed agent may take.
        options: Those of `Sandbox`.
    """

    def __init__(self, *, tool_timeout: float = 3600, **options: Any) -> None:
        # The agent reads a failed step's output from here.
        self.state = {"_print_outputs": ""}
        self._tools: dict[str, Callable[..., object]] = {}
        self._sent: dict[str, object] = {}
        self._unsent: dict[str, object] = {}
        self._ending: dict[str, Any] = {}
        self._answer: list[object] = []
        self._arrays: set[str] = set()
        own: dict[str, Callable[..., object]] = {
            "pickler": self._pickler,
            "begin": self._begin,
            "call": self._call,
            "end": self._end,
        }
        tools = {**options.pop("tools", {}), "agent_step": Library(own, timeout=tool_timeout)}
        self.sandbox = Sandbox("python", tools=tools, **options)

    def send_tools(self, tools: dict[str, Callable[..., object]]) -> None:
        self._tools = dict(tools)

    def send_variables(self, variables: dict[str, object]) -> None:
        # The agent sends them all before each run, and one that a step has since changed must stay changed.
        self._unsent |= {name: value for name, value in variables.items() if self._sent.get(name, self) is not value}
        self._sent |= variables

    def __call__(self, code_action: str) -> CodeOutput:
        # Only a program that names these has them, and an earlier step's variables may need them.
        self._arrays.update(re.findall(r"\b(?:numpy|pandas)\b", code_action))
        self._ending, self._answer = {}, []
        result = self.sandbox.run(f"{_STEP}\n# {sorted(self._arrays)}\nmain({code_action!r})\n")
        views = [f"{view.label}\n{view.body}\n" for view in result.views]
        printed = self._ending.get("printed", "".join(line + "\n" for line in result.logs))
        logs = self.state["_print_outputs"] = printed + "".join(views)
        if error := result.error or self._ending.get("error"):
            raise InterpreterError(_NOT_THE_STEPS.sub("", error))
        if self._answer:
            return CodeOutput(output=self._answer[0], logs=logs, is_final_answer=True)
        return CodeOutput(output=self._ending.get("output"), logs=logs, is_final_answer=False)

    def cleanup(self) -> None:
        """Closes the sandbox. The agent calls it as its `with` block ends."""
        self.sandbox.close()

    def _pickler(self) -> str:
        return inspect.getsource(cloudpickle.cloudpickle)

    def _begin(self) -> dict[str, Any]:
        from pydantic_core import to_jsonable_python

        variables, unfit = {}, []
        for name, value in self._unsent.items():
            try:
                variables[name] = to_jsonable_python(value)
            except ValueError:
                unfit.append(name)
        return {"tools": list(self._tools), "variables": variables, "unfit": unfit}

    def _call(self, name: str, positional: list[Any], named: dict[str, Any]) -> Any:
        value = self._tools[name](*positional, **named)
        if name != "final_answer":
            return value
        self._answer = [value]
        return None

    def _end(self, output: Any, printed: str, error: str) -> None:
        self._ending, self._unsent = {"output": output, "printed": printed, "error": error}, {}
