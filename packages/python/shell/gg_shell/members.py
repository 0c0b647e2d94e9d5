"""Replaces functions of numpy and pandas."""

import gc
import pkgutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

type Function = Callable[..., Any]

FOLDERS = tuple(f"{Path(__file__).parent.parent}/{name}/" for name in ("numpy", "pandas"))


def wrap(path: str, names: str, wrapping: Callable[[Function], Function]) -> None:
    """`path` names a module, or MODULE:CLASS."""
    owner = pkgutil.resolve_name(path)
    # ndarray refuses setattr, so a class's own dictionary is taken from behind its proxy.
    members = gc.get_referents(vars(owner))[0] if isinstance(owner, type) else vars(owner)
    for name in names.split():
        members[name] = wrapper = wrapping(getattr(owner, name))
        # A traceback and pandas's warnings then take its frame for the library's.
        wrapper.__code__ = wrapper.__code__.replace(co_filename=FOLDERS[1] + "wrapper.py")
    sys._clear_internal_caches()
