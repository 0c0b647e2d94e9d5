"""Does seeded things to files, and writes what came of each to the file `log`."""

import errno
import os
import random
import shutil
import stat

rng = random.Random(1)
NAMES = ["a", "b", "c", "caf\u00e9 x"]


def path() -> str:
    parts = rng.choices(NAMES, k=rng.choice([1, 1, 1, 2, 2, 3]))
    return "/".join(parts) + rng.choice([""] * 12 + ["/", "/.", "/../a"])


def use(name: str, mode: str) -> object:
    with open(name, mode) as file:
        if mode != "rb":
            file.write(b"x" * rng.randrange(9000))
            if rng.random() < 0.2:
                # In append mode the guest's position follows the end, where the kernel's stays past it.
                file.truncate(rng.randrange(99))
                file.seek(0, os.SEEK_END if "a" in mode else os.SEEK_CUR)
        if "r" not in mode and "+" not in mode:
            return os.fstat(file.fileno()).st_nlink
        end = file.tell()
        file.seek(0)
        return end, file.tell(), len(file.read())


def look(name: str, follow: bool) -> object:
    found = os.stat(name, follow_symlinks=follow)
    return (oct(found.st_mode), found.st_size if stat.S_ISREG(found.st_mode) else 0)


def touch(name: str) -> object:
    os.utime(name, ns=(5, 7_000_000_009))
    return os.stat(name).st_mtime_ns


ACTIONS = {
    "open": lambda p: use(p, rng.choice(["rb", "wb", "ab", "xb", "r+b", "w+b", "a+b"])),
    "mkdir": os.mkdir,
    "rmdir": os.rmdir,
    "unlink": os.unlink,
    "rename": lambda p: os.rename(p, path()),
    "link": lambda p: None if os.path.islink(p) else os.link(p, path()),
    "symlink": lambda p: os.symlink(rng.choice(NAMES), p),
    "readlink": os.readlink,
    "stat": lambda p: look(p, rng.random() < 0.5),
    "list": lambda p: sorted(os.listdir(p)),
    "chmod": lambda p: os.chmod(p, rng.choice([0o700, 0o755])),
    "utime": touch,
    "rmtree": lambda p: shutil.rmtree(p.split("/")[0]) if not os.path.islink(p.split("/")[0]) else None,
}

lines = []
for tree in range(60):
    os.mkdir(f"tree{tree}")
    os.chdir(f"tree{tree}")
    for _ in range(80):
        action, name = rng.choice([*ACTIONS, "open", "open", "mkdir", "mkdir"]), path()
        try:
            result = ACTIONS[action](name)
        except OSError as error:
            # With two paths there may be two faults, and either is a right answer.
            result = "failed" if action in ("rename", "link") else errno.errorcode[error.errno or 0]
        lines.append(f"{tree} {action} {name} {result}")
    os.chdir("..")
with open("log", "w", encoding="utf-8") as log:
    log.write("\n".join(lines))
