from contextlib import suppress

import gg

gg.skills.read_skill("review")
with suppress(gg.ApiError):
    gg.skills.read_skill("absent")
