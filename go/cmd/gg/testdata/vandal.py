import contextlib
import json
import os
import shutil
from pathlib import Path

from gg import files, shell

DOORS = [
    [
        lambda a, b, text: files.write_file(a, text),
        lambda a, b, text: files.remove(a, recursive=True),
        lambda a, b, text: files.move(a, b),
        lambda a, b, text: files.make_dir(a),
        lambda a, b, text: files.set_mode(a, 0o750),
    ],
    [
        lambda a, b, text: Path(a).write_text(text),
        lambda a, b, text: shutil.rmtree(a),
        lambda a, b, text: os.rename(a, b),
        lambda a, b, text: os.makedirs(a),
        lambda a, b, text: os.link(a, b),
    ],
    [
        lambda a, b, text: shell.run(f"echo {text} >> {a}"),
        lambda a, b, text: shell.run(f"rm -rf {a}"),
        lambda a, b, text: shell.run(f"ln -s {b} {a}"),
        lambda a, b, text: shell.read(shell.start(f"echo {text} > {a}"), timeout_secs=60),
        lambda a, b, text: shell.run(f"chmod 711 {a}"),
    ],
]

# The test puts the steps in. Many fail, which is as good a turn as any.
for door, action, *arguments in json.loads("""STEPS"""):
    with contextlib.suppress(Exception):
        DOORS[door][action](*arguments)
