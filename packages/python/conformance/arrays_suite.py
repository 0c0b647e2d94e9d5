"""The program that run_arrays.py gives the guest: it runs the tests of numpy or pandas that plan.json names."""

import importlib
import json
import os
import sys
import zlib
from pathlib import Path
from types import ModuleType
from typing import Any

_PLAN = json.loads(Path("plan.json").read_text())
_DONE = set(_PLAN["done"])
_RESULTS = Path("results.jsonl").open("a", buffering=1)  # noqa: SIM115
_SOURCE = Path("source").absolute()


def _note(test: str, outcome: str, words: str = "") -> None:
    print(json.dumps([test, outcome, " ".join(words.split())[:400]]), file=_RESULTS)


def _words(report: Any) -> str:
    crash = getattr(report.longrepr, "reprcrash", None)
    return f"line {crash.lineno}: {crash.message}" if crash else str(report.longrepr)[-300:]


class _Plugin:
    def __init__(self) -> None:
        self._outcome = "passed", ""

    def pytest_collectstart(self, collector: Any) -> None:
        if collector.nodeid.endswith(".py"):
            _note(collector.nodeid, "collecting")

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            _note(report.nodeid, "not collected", _words(report))

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        sample = (item for item in items if zlib.crc32(ascii(item.nodeid).encode()) % _PLAN["every"] == 0)
        items[:] = [item for item in sample if item.nodeid not in _DONE]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._outcome = "passed", ""
        _note(nodeid, "started")

    def pytest_runtest_logreport(self, report: Any) -> None:
        if not report.passed and self._outcome[0] == "passed":
            self._outcome = report.outcome, _words(report) if report.failed else ""

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        _note(nodeid, *self._outcome)


# Whole files of tests import these for the sake of a few, which then fail.
for name in "bz2", "ctypes", "lzma", "mmap":
    sys.modules[name] = ModuleType(name)
for name in "numpy", "numpy._core", "numpy.linalg", "numpy.random", "pandas":
    importlib.import_module(name).__path__.append(str(_SOURCE.joinpath(*name.split("."))))

# All that pytest's py.py does, which is in no package and so is not copied.
sys.modules["py"] = importlib.import_module("_pytest._py")
importlib.import_module("_pytest._py.path")
pytest = importlib.import_module("pytest")
os.chdir(_SOURCE)
plugins = [f"-pno:{plugin}" for plugin in ("cacheprovider", "faulthandler", "logging")]
options = ["--import-mode=importlib", "--assert=plain", "--capture=sys", "--tb=line", "--continue-on-collection-errors"]
if (status := pytest.main(["-qq", "-rN", *plugins, *options, "-m", "not slow", *_PLAN["files"]], [_Plugin()])) > 1:
    sys.exit(f"pytest ended with {status}")
