"""The program that run.py gives the guest: it runs the tests of the module named in subject.txt."""

import importlib
import io
import sys
import unittest
from pathlib import Path
from types import ModuleType

import gg

# The suite's helpers import this for tests that they then skip, as they know that WASI has no processes.
sys.modules["subprocess"] = ModuleType("subprocess")

tests = unittest.defaultTestLoader.loadTestsFromModule(
    importlib.import_module("test.test_" + Path("subject.txt").read_text())
)
result = unittest.TextTestRunner(io.StringIO()).run(tests)

failed: dict[str, str] = {}
for test, trace in result.failures + result.errors:
    # A test counts once, however many of its subtests fail.
    words = [line for line in trace.splitlines() if line and not line.startswith((" ", "Traceback"))]
    failed.setdefault(getattr(test, "test_case", test).id(), words[0][:160])
lines = [f"{result.testsRun} run, {len(failed)} failed, {len(result.skipped)} skipped"]
gg.views.open_text("result", "\n".join(lines + [f"  {name}: {words}" for name, words in failed.items()]))
