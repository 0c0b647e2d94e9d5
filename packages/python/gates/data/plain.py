import os
import shutil
from pathlib import Path

import gg

os.chmod("run.sh", 0o755)
shutil.copy2("secret", "copy")
gg.views.open_text("writable", " ".join(str(os.stat(p).st_mode & 0o200 != 0).lower() for p in ("secret", "locked")))
gg.views.open_text("found", str(len(list(Path("odd").rglob("*.txt")))))
