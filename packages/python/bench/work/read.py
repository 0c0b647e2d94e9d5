"""Reads every file of a folder."""

from pathlib import Path

print("TITLE", sum(path.read_text().count("\n") for path in Path("notes").iterdir()))
