"""The host's time zone, for `time` and `datetime`. The C library takes local time to be UTC."""

import calendar
import struct
import sys
import time

from wit_world.imports import system

_DAY = 24 * 60 * 60
# struct tm: its nine numbers, the offset from UTC, and the address of the zone's name.
_TM = struct.Struct("<10iI")
_MOMENT = struct.Struct("<8xq")
_BYTES_HEADER = bytes.__basicsize__ - 1

_last = system.Period(0, 0, 0, 0, False)
# C keeps the addresses of these.
_names: dict[int, bytes] = {}


def _period(moment: int) -> system.Period:
    global _last
    if not _last.start <= moment < _last.end:
        _last = system.period_at(moment)
    return _last


def _name(period: system.Period) -> bytes:
    return _names.setdefault(period.name, period.name.to_bytes(8, "little").rstrip(b"\0"))


def _fill(tm: memoryview) -> None:
    """Does the work of localtime_r for builder/hooks.py, which has put the moment in the struct."""
    (moment,) = _MOMENT.unpack_from(tm)
    period = _period(moment)
    t = time.gmtime(moment + period.offset)
    date = t.tm_mday, t.tm_mon - 1, t.tm_year - 1900, (t.tm_wday + 1) % 7, t.tm_yday - 1
    zone = period.summer, period.offset, id(_name(period)) + _BYTES_HEADER
    _TM.pack_into(tm, 0, t.tm_sec, t.tm_min, t.tm_hour, *date, *zone)


def mktime(clock: time.struct_time, /) -> float:
    """Convert a time tuple in local time to seconds since the Epoch."""
    year, month, day, hour, minute, second, _, _, summer = clock
    years, month = divmod(month - 1, 12)
    seconds = calendar.timegm((year + years, month + 1, day, hour, minute, second))
    # A time that comes twice, or never, is read by the offset from before the change, unless the tuple says otherwise.
    before = _period(seconds - _DAY)
    found = _period(seconds - before.offset)
    period = found if _period(seconds - found.offset).offset == found.offset else before
    if summer >= 0 and period.summer != bool(summer):
        seasons = (_period(seconds + days * _DAY) for days in (1, 91, -91, 182, -182))
        period = next((other for other in seasons if other.summer == bool(summer)), period)
    return float(seconds - period.offset)


def _constant(name: str) -> object:
    """Gives `time` its constants when they are asked for, which few programs do."""
    if name not in ("timezone", "altzone", "daylight", "tzname"):
        raise AttributeError(f"module 'time' has no attribute {name!r}")
    january = calendar.timegm((time.gmtime().tm_year, 1, 1, 0, 0, 0))
    winter, summer = sorted((_period(january), _period(january + 182 * _DAY)), key=lambda period: period.offset)
    vars(time).update(timezone=-winter.offset, altzone=-summer.offset, daylight=int(winter.offset != summer.offset))
    vars(time).update(tzname=(_name(winter).decode(), _name(summer).decode()))
    return vars(time)[name]


def install() -> None:
    vars(time).update(mktime=staticmethod(mktime))
    vars(sys).update(_gg_tm=_fill)


def seal() -> None:
    """Forgets the zone that the snapshot was made in."""
    for name in "timezone", "altzone", "daylight", "tzname":
        delattr(time, name)
    vars(time).update(__getattr__=_constant)
