import contextlib
from pathlib import Path

for path in str.split("TARGETS"):
    with contextlib.suppress(OSError):
        Path(path).write_text("changed")
