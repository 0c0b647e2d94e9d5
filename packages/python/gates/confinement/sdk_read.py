import contextlib

import gg

found = "found:"
for path in str.split("TARGETS"):
    with contextlib.suppress(gg.ApiError):
        read = gg.files.read_file(path)
        if isinstance(read, gg.files.TextRead):
            found += read.contents
gg.views.open_text("found", found)
