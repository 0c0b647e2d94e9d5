"""Gives zoneinfo and dateutil the time zone database, which they would look for in files."""

import importlib
import io
import zipfile
import zoneinfo
from pathlib import Path
from types import ModuleType

from gg_shell import library

_zones = zipfile.ZipFile(io.BytesIO(Path(__file__).with_name("zones.zip").read_bytes()))


def available_timezones() -> set[str]:
    """Returns a set containing all available time zones."""
    return set(_zones.namelist())


def _load(key: str) -> io.BytesIO:
    if key not in _zones.NameToInfo:
        raise zoneinfo.ZoneInfoNotFoundError(f"No time zone found with key {key}")
    return io.BytesIO(_zones.read(key))


def _adapt_dateutil(module: ModuleType) -> None:
    def load(key: str) -> io.BytesIO:
        if key not in _zones.NameToInfo:
            raise module.TZFileNotFound("Time zone not found: %s", zone_key=key)
        return _load(key)

    vars(module).update(_load_tzdata=load, _load_tzdata_keys=_zones.namelist)


def install() -> None:
    library.adapt("dateutil._tzdata_impl", _adapt_dateutil)
    zoneinfo.reset_tzpath([])
    vars(importlib.import_module("zoneinfo._common")).update(load_tzdata=_load)
    vars(zoneinfo).update(available_timezones=available_timezones)
