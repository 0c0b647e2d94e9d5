import contextlib
from pathlib import Path

import gg

found = "found:"
for path in str.split("TARGETS"):
    with contextlib.suppress(OSError):
        found += Path(path).read_text()
gg.views.open_text("found", found)
