"""Runs a fixed sample of numpy's and pandas's own tests in the guest, and prints the counts and what failed.

`tools/bazel run //packages/python:arrays_conformance` supplies the paths. The default tests do not run this.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

_SUITES = {
    "numpy": ["_core/tests", "linalg/tests", "random/tests"],
    "pandas": ["tests/groupby", "tests/reshape", "tests/io/parser"],
}
_PROGRAM = Path(__file__).with_name("arrays_suite.py")


def _stage(library: str, source: Path, workspace: Path) -> None:
    for folder in _SUITES[library] if library == "numpy" else ["tests"]:
        shutil.copytree(source / library / folder, workspace / "source" / library / folder)
    shutil.copy(source / library / "conftest.py", workspace / "source" / library)
    shutil.copy(source / ("pytest.ini" if library == "numpy" else "pyproject.toml"), workspace / "source")


def _run(gg: Path, workspace: Path, files: list[str], every: int) -> dict[str, list[str]]:
    """Returns each test's outcome and words. One that ends the program has failed, and the rest go on without it."""
    results: dict[str, list[str]] = {}
    while True:
        (workspace / "plan.json").write_text(json.dumps({"files": files, "every": every, "done": list(results)}))
        (workspace / "results.jsonl").write_text("")
        options = ["--json", "--timeout=60m", "--memory=3GiB", f"--workspace={workspace}"]
        ended = json.loads(subprocess.run([gg, "exec", *options, _PROGRAM], stdout=subprocess.PIPE).stdout)
        lines = [json.loads(line) for line in (workspace / "results.jsonl").read_text().splitlines()]
        results |= {test: outcome for test, *outcome in lines if outcome[0] != "collecting"}
        if ended["ok"]:
            return results
        if not lines or lines[-1][1] not in ("started", "collecting"):
            raise SystemExit("\n".join([*ended["logs"], ended["error"]]))
        last = lines[-1][0]
        results[last] = ["failed", f"the program ended: {ended['errorType']}: {ended['error'][:200]!r}"]
        if last in files:
            files.remove(last)
        else:
            files = files[files.index(last.partition("::")[0]) :]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gg", type=Path, required=True)
    parser.add_argument("--tool", type=Path, action="append", help="the __init__.py of pytest, or of what it needs")
    for library in _SUITES:
        parser.add_argument(f"--{library}", type=Path, help="the PKG-INFO of its source release")
    parser.add_argument("--every", type=int, default=8, help="run one test in this many")
    parser.add_argument("--folder", action="append", help="run other tests of pandas's, such as tests/frame")
    options = parser.parse_args()
    for library, folders in _SUITES.items():
        if not (source := getattr(options, library)):
            continue
        with tempfile.TemporaryDirectory() as scratch:
            workspace = Path(scratch)
            for init in options.tool:
                shutil.copytree(init.parent, workspace / init.parent.name)
            _stage(library, source.parent, workspace)
            root = workspace / "source"
            folders = options.folder if options.folder and library == "pandas" else folders
            files = [file for folder in folders for file in sorted((root / library / folder).rglob("test_*.py"))]
            results = _run(options.gg, workspace, [str(file.relative_to(root)) for file in files], options.every)
        print(f"{library}: {dict(Counter(outcome for outcome, _ in results.values()))}")
        for test, (outcome, words) in results.items():
            if outcome in ("failed", "not collected"):
                print(f"  {test}: {words}", flush=True)


if __name__ == "__main__":
    main()
