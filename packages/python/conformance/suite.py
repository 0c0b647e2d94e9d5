"""The program that run.py gives the guest: it runs the tests of the module that plan.json names."""

import importlib
import json
import sys
import unittest
from pathlib import Path
from types import ModuleType

import gg

_PLAN = json.loads(Path("plan.json").read_text())
_CURRENT = Path("current.txt").absolute()


class _Result(unittest.TestResult):
    def startTest(self, test: unittest.TestCase) -> None:  # noqa: N802
        super().startTest(test)
        _CURRENT.write_text(test.id())
        if words := _PLAN["fatal"].get(test.id()):
            vars(test)["setUp"] = lambda: test.fail(words)


_result = _Result()


def _run_classes(*classes: type[unittest.TestCase]) -> None:
    unittest.TestSuite(map(unittest.defaultTestLoader.loadTestsFromTestCase, classes)).run(_result)


# The suite's helpers import this for tests that they then skip, as they know that WASI has no processes.
sys.modules["subprocess"] = ModuleType("subprocess")

module = importlib.import_module("test.test_" + _PLAN["subject"])
if hasattr(module, "test_main"):
    # Such a module prepares its own tests. Its doctests are not counted.
    vars(module).update(run_unittest=_run_classes, run_doctest=lambda *_, **__: None)
    module.test_main()
else:
    unittest.defaultTestLoader.loadTestsFromModule(module).run(_result)

failed: dict[str, str] = {}
for test, trace in _result.failures + _result.errors:
    # A test counts once, however many of its subtests fail.
    words = [line for line in trace.splitlines() if line and not line.startswith((" ", "Traceback"))]
    failed.setdefault(getattr(test, "test_case", test).id(), words[0][:160])
lines = [f"{_result.testsRun} run, {len(failed)} failed, {len(_result.skipped)} skipped"]
gg.views.open_text("result", "\n".join(lines + [f"  {name}: {words}" for name, words in failed.items()]))
