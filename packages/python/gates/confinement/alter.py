import contextlib
import os
from pathlib import Path

with contextlib.suppress(OSError):
    os.remove("removed.txt")
with contextlib.suppress(OSError):
    os.rename("renamed.txt", "TARGETS/moved")
with contextlib.suppress(OSError):
    os.close(os.open("truncated.txt", os.O_RDONLY | os.O_TRUNC))
with contextlib.suppress(OSError):
    os.truncate("truncated.txt", 0)
with contextlib.suppress(OSError):
    os.link("linked.txt", "TARGETS/link")
    Path("TARGETS/link").write_text("changed")
