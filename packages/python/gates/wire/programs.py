from contextlib import suppress

import gg

gg.programs.history()
with suppress(gg.ApiError):
    gg.programs.get("zz99")
gg.programs.rerun("the next program")
