import os

import gg

gg.views.open_text("found", "found:" + "".join(os.environ.get(name, "") for name in str.split("TARGETS")))
