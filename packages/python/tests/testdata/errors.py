import pickle
import unittest

import gg

check = unittest.TestCase()

with check.assertRaises(gg.ApiError) as caught:
    gg.files.read_file("missing")
error = pickle.loads(pickle.dumps(caught.exception))
assert (error.code, error.operation) == (gg.ErrorCode.NOT_FOUND, "read_file")
assert "missing" in error.message

for options in {"offset": -1}, {"limit": 2**32}:
    with check.assertRaisesRegex(gg.ApiError, "invalid_argument: (offset|limit) cannot be"):
        gg.files.read_file("missing", **options)
with check.assertRaisesRegex(gg.ApiError, "invalid_argument: contents is not UTF-8"):
    gg.files.write_file("a", "\ud800")
with check.assertRaisesRegex(TypeError, "limit must be an int, not float"):
    gg.files.search("a", limit=1.5)
with check.assertRaisesRegex(TypeError, "contents must be a str, not bytes"):
    gg.files.write_file("a", b"")
with check.assertRaisesRegex(TypeError, "items must be a list, not str"):
    gg.session.request_changes("one")
with check.assertRaisesRegex(TypeError, r"items\[1\] must be a str, not NoneType"):
    gg.session.request_changes(["one", None])
