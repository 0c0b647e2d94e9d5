"""Native Python passes this too, with TZ=America/New_York and a umask of 022."""

import os
import shutil
import stat
import tarfile
import tempfile
import time
import unittest
from datetime import UTC, datetime
from pathlib import Path

check = unittest.TestCase()


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


os.makedirs("a/private", 0o700)
Path("a/run").touch(0o777)
Path("a/run").touch(0o600)
os.symlink("run", "a/link")
check.assertEqual([mode("a"), mode("a/private"), mode("a/run")], [0o755, 0o700, 0o755])
assert os.access("a/link", os.X_OK)
with open("a/run") as file:
    os.rename("a/run", "moved")
    os.fchmod(file.fileno(), 0o640)
    assert os.path.samestat(os.fstat(file.fileno()), os.stat("moved"))
    os.rename("moved", "a/run")
assert not os.access("a/run", os.X_OK)
with tempfile.NamedTemporaryFile() as file, tempfile.TemporaryDirectory() as folder:
    check.assertEqual([mode(file.name), mode(folder)], [0o600, 0o700])

entries = {entry.name: entry for entry in os.scandir("a")}
check.assertEqual(
    {name: (entry.is_dir(), entry.is_file(), entry.is_symlink()) for name, entry in entries.items()},
    {"private": (True, False, False), "run": (False, True, False), "link": (False, True, True)},
)
check.assertEqual(entries["link"].stat(), os.stat("a/run"))
check.assertEqual(entries["run"].inode(), os.stat("a/run").st_ino)
check.assertEqual(sorted(os.listdir(b"a")), [b"link", b"private", b"run"])
check.assertRaisesRegex(NotADirectoryError, "'a/run'", os.listdir, Path("a/run"))
check.assertRaisesRegex(FileNotFoundError, "'absent'", os.chmod, "absent", 0)
check.assertRaisesRegex(FileNotFoundError, "'absent' -> 'b'", os.rename, "absent", "b")
check.assertRaises(FileExistsError, os.open, "a/run", os.O_CREAT | os.O_EXCL, 0o600)

os.utime("a/run", ns=(0, 1_700_000_000_123_456_789))
shutil.copytree("a", "b", symlinks=True)
check.assertEqual((mode("b/run"), os.stat("b/run").st_mtime_ns), (0o640, 1_700_000_000_123_456_789))
with tarfile.open("a.tar", "w") as archive:
    archive.add("b")
shutil.rmtree("b")
with tarfile.open("a.tar") as archive:
    archive.extractall(filter="fully_trusted")
check.assertEqual([mode("b/private"), mode("b/run")], [0o700, 0o640])

summer = 1_783_000_000
check.assertEqual((time.timezone, time.altzone, time.daylight, time.tzname), (18000, 14400, 1, ("EST", "EDT")))
check.assertEqual(time.strftime("%a %j %F %T %Z %z", time.localtime(summer)), "Thu 183 2026-07-02 09:46:40 EDT -0400")
check.assertEqual(time.mktime(time.localtime(summer)), summer)
check.assertEqual(time.mktime((2025, 19, 2, 8, 46, 40, 0, 0, 0)), summer)
check.assertEqual(datetime.fromtimestamp(summer, UTC).astimezone().isoformat(), "2026-07-02T09:46:40-04:00")
twice = datetime(2026, 11, 1, 1, 30)
check.assertEqual(twice.replace(fold=1).timestamp() - twice.timestamp(), 3600)
check.assertEqual(time.strptime("EDT", "%Z").tm_isdst, 1)
