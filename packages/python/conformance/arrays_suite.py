"""The program that run_arrays.py gives the guest: it runs the tests of numpy or pandas that plan.json names."""

import importlib
import json
import os
import re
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
    print(json.dumps([test, outcome, " ".join(words.split())[:500]]), file=_RESULTS)


def _words(error: Any) -> str:
    """The error, and the last places in the library's own Python that led to it."""
    frames = [
        entry for entry in error.traceback if re.match(r"/0/(numpy|pandas)/(?!.*testing).*\.py$", str(entry.path))
    ]
    places = [f"{str(entry.path).removeprefix('/0/')}:{entry.lineno + 1}" for entry in frames[-3:]]
    return f"{error.exconly()[:250]} {places}"


class _Absent:
    """Stands for anything in a module that the guest lacks, which whole files import for the sake of a few tests."""

    collecting = True

    def __new__(cls, *_arguments: Any, **_options: Any) -> Any:
        if not cls.collecting:
            raise NotImplementedError("the guest lacks this module")
        return cls


def _member(name: str) -> Any:
    if name.startswith("__") or not _Absent.collecting:
        raise AttributeError(f"the guest lacks the module that has {name}")
    return _Absent


def _no_command(*_arguments: Any, **_options: Any) -> None:
    raise OSError("the guest lacks a Python to start")


class _Plugin:
    def __init__(self) -> None:
        self._outcome = "passed", ""
        self._error: Any = None

    def pytest_collectstart(self, collector: Any) -> None:
        if collector.nodeid.endswith(".py"):
            _note(collector.nodeid, "collecting")

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            _note(report.nodeid, "not collected", str(report.longrepr)[-300:])

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        _Absent.collecting = False
        for item in items:
            if "capfd" in item.fixturenames:
                item.add_marker(pytest.mark.skip("WASI cannot duplicate a descriptor"))
        sample = (item for item in items if zlib.crc32(ascii(item.nodeid).encode()) % _PLAN["every"] == 0)
        items[:] = [item for item in sample if item.nodeid not in _DONE]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._outcome = "passed", ""
        _note(nodeid, "started")

    def pytest_runtest_makereport(self, call: Any) -> None:
        self._error = call.excinfo

    def pytest_runtest_logreport(self, report: Any) -> None:
        if not report.passed and self._outcome[0] == "passed":
            words = _words(self._error) if self._error else str(report.longrepr)
            self._outcome = report.outcome, words if report.failed else ""

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        _note(nodeid, *self._outcome)


_PANDAS = _PLAN["files"][0].startswith("pandas")
for name in ["ctypes", "mmap", *(["bz2", "lzma"] if _PANDAS else ["numpy.f2py"])]:
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(__getattr__=_member)
vars(sys.modules["numpy"]).update(f2py=sys.modules.get("numpy.f2py"))
# Some files ask a command about the processor as they are imported, and allow for this error.
vars(importlib.import_module("subprocess")).update(run=_no_command)
for name in "numpy", "numpy._core", "numpy.linalg", "numpy.random", "pandas":
    importlib.import_module(name).__path__.append(str(_SOURCE.joinpath(*name.split("."))))

# All that pytest's py.py does, which is in no package and so is not copied.
sys.modules["py"] = importlib.import_module("_pytest._py")
importlib.import_module("_pytest._py.path")
pytest = importlib.import_module("pytest")
os.chdir(_SOURCE)
plugins = [f"-pno:{plugin}" for plugin in ("cacheprovider", "faulthandler", "logging")]
options = ["--import-mode=importlib", "--assert=plain", "--capture=sys", "--tb=line", "--continue-on-collection-errors"]
# pandas's source release has no data files, and pytest would ask for the user's number.
options += ["--no-strict-data-files"] * _PANDAS
vars(os).update(getuid=lambda: 0)
if (status := pytest.main(["-qq", "-rN", *plugins, *options, "-m", "not slow", *_PLAN["files"]], [_Plugin()])) > 1:
    sys.exit(f"pytest ended with {status}")
