"""run.py GG SUITE: runs part of CPython's own test suite in the guest, and prints the counts and what failed.

GG is the gg binary. SUITE is the folder `test` of Debian's libpython3.N-testsuite, with the `support` package that
libpython3.N-stdlib puts in it. The default tests do not run this.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

_SUBJECTS = ["json", "re", "collections", "decimal", "datetime"]
_PROGRAM = Path(__file__).with_name("suite.py")


def _run(gg: str, workspace: Path, subject: str) -> str:
    # A test that ends the whole program counts as failed, and the rest run again without it.
    fatal: dict[str, str] = {}
    current = workspace / "current.txt"
    while True:
        (workspace / "plan.json").write_text(json.dumps({"subject": subject, "fatal": fatal}))
        current.write_text("")
        options = ["--json", "--timeout=20m", "--memory=2GiB", f"--workspace={workspace}"]
        result = json.loads(subprocess.run([gg, "exec", *options, _PROGRAM], stdout=subprocess.PIPE).stdout)
        if result["ok"]:
            return str(result["views"][0]["body"])
        if current.read_text() in ("", *fatal):
            raise SystemExit(f"{subject}: {result['error']}")
        fatal[current.read_text()] = result["error"].splitlines()[0]


def main(gg: str, suite: str) -> None:
    with tempfile.TemporaryDirectory() as workspace:
        shutil.copytree(suite, Path(workspace, "test"))
        for subject in _SUBJECTS:
            print(f"{subject}: {_run(gg, Path(workspace), subject)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
