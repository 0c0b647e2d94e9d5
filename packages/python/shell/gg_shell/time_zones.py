"""Gives zoneinfo the time zone database, which it would look for in files."""

import importlib
import io
import zipfile
import zoneinfo
from pathlib import Path

_zones = zipfile.ZipFile(io.BytesIO(Path(__file__).with_name("zones.zip").read_bytes()))


def available_timezones() -> set[str]:
    """Returns a set containing all available time zones."""
    return set(_zones.namelist())


def _load(key: str) -> io.BytesIO:
    if key not in _zones.NameToInfo:
        raise zoneinfo.ZoneInfoNotFoundError(f"No time zone found with key {key}")
    return io.BytesIO(_zones.read(key))


def install() -> None:
    zoneinfo.reset_tzpath([])
    vars(importlib.import_module("zoneinfo._common")).update(load_tzdata=_load)
    vars(zoneinfo).update(available_timezones=available_timezones)
