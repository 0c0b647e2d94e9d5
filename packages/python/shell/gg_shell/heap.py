"""Readies the heap for the snapshot, in which every page that a turn writes to must be copied."""

import gc
import itertools

_LARGER_THAN_ANY_HOLE = 4 << 20
_PLUG_SIZES = 16384, 2048, 256, 32, 0
_MAX_PLUGS = 100_000

_plugs: list[object] = [None] * _MAX_PLUGS


def settle() -> None:
    gc.collect()
    _plug_holes()
    # A collection would otherwise write to every page.
    gc.freeze()


def _plug_holes() -> None:
    """Uses up the free space between objects, which would scatter a turn's allocations over hundreds of pages."""
    top = id(bytes(_LARGER_THAN_ANY_HOLE))
    slots = iter(range(_MAX_PLUGS))
    for size in _PLUG_SIZES:
        candidates = map(bytes, itertools.repeat(size)) if size else iter(object, None)
        for plug, slot in zip(itertools.takewhile(lambda plug: id(plug) < top, candidates), slots, strict=False):
            _plugs[slot] = plug
