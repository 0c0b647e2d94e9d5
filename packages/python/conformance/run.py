"""run.py GG SUITE: runs part of CPython's own test suite in the guest, and prints the counts and what failed.

GG is the gg binary. SUITE is the folder `test` of Debian's libpython3.N-testsuite, with the `support` package that
libpython3.N-stdlib puts beside it. The default tests do not run this.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

_SUBJECTS = ["json", "re", "collections", "decimal", "datetime"]


def main(gg: str, suite: str) -> None:
    with tempfile.TemporaryDirectory() as workspace:
        shutil.copytree(suite, Path(workspace, "test"))
        for subject in _SUBJECTS:
            Path(workspace, "subject.txt").write_text(subject)
            limits = ["--timeout", "20m", "--memory", "2GiB"]
            command = [
                gg,
                "exec",
                "--json",
                *limits,
                "--workspace",
                workspace,
                str(Path(__file__).with_name("suite.py")),
            ]
            result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
            print(f"{subject}: {result['views'][0]['body'] if result['ok'] else result['error']}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
