from contextlib import suppress

import gg

with suppress(gg.ApiError):
    gg.session.approve()
with suppress(gg.ApiError):
    gg.session.request_changes(["Add a test.", "Fix the typo."])
gg.session.give_up("There is no disk.")
gg.session.finish("All done.")
