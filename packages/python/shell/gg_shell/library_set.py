"""Reads libraries.txt, for the guest and for the catalogue."""

from pathlib import Path


def read(path: Path) -> dict[str, list[str]]:
    """Returns the names under each heading."""
    groups: dict[str, list[str]] = {}
    names: list[str] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            names = groups.setdefault(line.strip("[]"), [])
        elif not line.startswith("#"):
            names += line.split()
    return groups
