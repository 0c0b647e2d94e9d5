import dataclasses
from pathlib import Path

import gg

assert gg.files.write_file(Path("src/a.txt"), "one\ntwo\né\n") == 11
read = gg.files.read_file("src/a.txt", offset=2, limit=1)
assert read == gg.files.TextRead("two\n", 2, 2, 3, False), read
assert isinstance(read, gg.files.FileRead)
assert dataclasses.asdict(read)["total_lines"] == 3
assert gg.files.list_dir() == [gg.files.DirEntry("src", gg.files.EntryKind.DIRECTORY)]
assert gg.files.list_dir("src")[0].kind == "file"
assert gg.files.search("tw") == [gg.files.SearchMatch("src/a.txt", 2, "two")]
assert gg.shell.run("echo hi; exit 3", timeout_secs=20) == gg.shell.ShellResult(3, "hi\n", False, "hi\n", "")

Path("dot.gif").write_bytes(b"GIF89a\x01\x00\x01\x00\x00\x00\x00;")
assert gg.files.read_file("dot.gif").media_type == "image/gif"

gg.views.open_text("text", "n\udc80!")
gg.session.finish("done")
