import asyncio
import dataclasses
import encodings.aliases
import functools
import gzip
import hashlib
import inspect
import os
import pickle
import sqlite3
import sys
import tempfile
import warnings
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import yaml


@dataclasses.dataclass
class Point:
    x: int


@functools.cache
def depth(n):
    return n and depth(n - 1) + 1


async def double(value):
    await asyncio.sleep(0.001)
    return 2 * value


async def both():
    return await asyncio.gather(double(1), double(2))


assert depth(950) == 950
assert pickle.loads(pickle.dumps(Point(1))) == Point(1)
assert "2 * value" in inspect.getsource(double)
assert asyncio.run(both()) == [2, 4]
assert yaml.safe_load("a: [1, true]") == {"a": [1, True]}
assert gzip.decompress(gzip.compress(b"abc")) == b"abc"
assert hashlib.sha256(b"abc").hexdigest().startswith("ba7816bf")
assert datetime(2024, 7, 1, tzinfo=ZoneInfo("Europe/Paris")).tzname() == "CEST"
assert "日本".encode("shift_jis") == b"\x93\xfa\x96{"
for codec in set(encodings.aliases.aliases.values()) - {"mbcs", "bz2_codec"}:
    assert encodings.search_function(codec), codec
assert not os.environ

with sqlite3.connect("numbers.db") as database:
    database.execute("create table numbers as select 21 as n")
assert sqlite3.connect("numbers.db").execute("select 2 * n from numbers").fetchall() == [(42,)]

with tempfile.TemporaryDirectory() as scratch:
    assert scratch.startswith("/tmp/")
    Path(scratch, "a").write_text("é")

large = os.urandom(3 << 20)
Path("large.bin").write_bytes(large)
assert Path("large.bin").read_bytes() == large
with open("lines.txt", "w+") as lines:
    lines.write("é\n" * 10_000)
    lines.seek(0)
    assert list(lines) == ["é\n"] * 10_000
assert sys.stdin.read() == ""

descriptor, large = os.open("large", os.O_RDWR | os.O_CREAT), bytes(range(256)) * 10_000
assert os.write(descriptor, large) == len(large)
os.lseek(descriptor, 0, os.SEEK_SET)
assert os.read(descriptor, len(large) + 1) == large
assert os.pread(descriptor, len(large), 1) == large[1:]

Path("helper.py").write_text("ANSWER = 42\n")
assert __import__("helper").ANSWER == 42

assert __import__("platform").platform().endswith("wasm32-32bit")

with warnings.catch_warnings(record=True, action="always") as warned:
    __import__("nturl2path")
assert [warning.filename for warning in warned] == ["program.py"]
