"""Runs componentize-py on gg's world."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path


def run(wit: str, *arguments: str | Path) -> None:
    # With no virtual environment, componentize-py would add the host's packages.
    with tempfile.TemporaryDirectory() as venv:
        Path(venv, "lib/site-packages").mkdir(parents=True)
        tool = [sys.executable, "-BPs", "-c", "import componentize_py; componentize_py.script()"]
        subprocess.run(
            [*tool, "--quiet", "--wit-path", wit, "--world", "guest", *arguments],
            env=os.environ | {"VIRTUAL_ENV": venv},
            check=True,
        )
