"""Readies the heap for the snapshot, in which every page that a turn writes to is copied, and paces its collector."""

import gc
import itertools

_LARGER_THAN_ANY_HOLE = 4 << 20
_PLUG_SIZES = 16384, 2048, 256, 32, 0
_MAX_PLUGS = 100_000
# This bounds the garbage that can build up.
_MOST_BETWEEN_COLLECTIONS = 50_000

_plugs: list[object] = [None] * _MAX_PLUGS


def settle() -> None:
    gc.collect()
    gc.callbacks.append(_Pace())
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


class _Pace:
    """Spaces collections further apart as more objects survive them.

    CPython 3.14.0 may go through all that is alive in each one, so a long list would cost the square of its length.
    """

    def __init__(self) -> None:
        self.least = self.threshold = gc.get_threshold()[0]
        self.survivors = 0

    def __call__(self, phase: str, info: dict[str, int]) -> None:
        # A program that has set a threshold keeps it.
        if phase == "stop" and gc.get_threshold()[0] == self.threshold:
            makes_garbage = info["collected"] > self.threshold // 2
            self.survivors = self.survivors // 4 if makes_garbage else self.survivors + self.threshold
            self.threshold = min(max(self.least, self.survivors // 2), _MOST_BETWEEN_COLLECTIONS)
            gc.set_threshold(self.threshold)
