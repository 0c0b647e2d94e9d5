import contextlib

import gg

for path in str.split("TARGETS"):
    with contextlib.suppress(gg.ApiError):
        gg.files.write_file(path, "changed")
