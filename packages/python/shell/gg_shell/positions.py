"""Gives a program its positions and counts in 64 bits, so that arithmetic on them does not wrap round.

numpy makes them as wide as a pointer. Its own code and pandas's depend on that, so only other callers get them wider.
"""

import functools
import gc
import pkgutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

_SORTING = "argmax argmin argsort searchsorted"
_MASKED = "argmax argmin argsort count nonzero"
_TEXT = "count find index rfind rindex str_len"

# The functions of each owner that return nothing else, alone or in a tuple.
_WHOLLY = {
    "numpy": f"""
        {_SORTING} argpartition argwhere count_nonzero digitize flatnonzero lexsort mask_indices nanargmax nanargmin
        nonzero ravel_multi_index tril_indices tril_indices_from triu_indices triu_indices_from unravel_index
    """,
    "numpy:ndarray": f"{_SORTING} argpartition nonzero",
    "numpy.char": _TEXT,
    "numpy.ma": _MASKED,
    "numpy.ma:MaskedArray": _MASKED,
    "numpy.strings": _TEXT,
    "pandas:Index": f"{_SORTING} get_indexer get_indexer_for get_indexer_non_unique",
    "pandas:MultiIndex": "argsort searchsorted",
    "pandas:RangeIndex": _SORTING,
    "pandas:Series": _SORTING,
}

# Those that may return a tuple, and which of its items are such.
_PARTLY = {
    ("numpy", "histogram"): slice(1),
    ("numpy", "intersect1d top_k unique unique_all unique_counts unique_inverse"): slice(1, None),
    ("numpy", "where"): slice(None),
    ("numpy.ma", "unique"): slice(1, None),
    ("numpy.ma", "where"): slice(None),
    ("pandas", "factorize"): slice(1),
    ("pandas:Index", "factorize"): slice(1),
    ("pandas:Index", "reindex sortlevel"): slice(1, None),
    ("pandas:RangeIndex", "factorize"): slice(1),
    ("pandas:Series", "factorize"): slice(1),
}

_FOLDERS = tuple(f"{Path(__file__).parent.parent}/{name}/" for name in ("numpy", "pandas"))


def _wide(value: Any) -> Any:
    return value.astype("int64") if getattr(value, "dtype", None) == "int32" else value


def _widening(function: Callable[..., Any], part: slice | None) -> Callable[..., Any]:
    @functools.wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        result = function(*arguments, **options)
        if sys._getframe(1).f_code.co_filename.startswith(_FOLDERS):
            return result
        if not isinstance(result, tuple):
            return result if part else _wide(result)
        items, chosen = list(result), part or slice(None)
        items[chosen] = map(_wide, items[chosen])
        return getattr(result, "_make", tuple)(items)

    # A traceback and pandas's warnings then take its frame for the library's.
    call.__code__ = call.__code__.replace(co_filename=_FOLDERS[1] + "positions.py")
    return call


def _replace(path: str, names: str, part: slice | None = None) -> None:
    owner = pkgutil.resolve_name(path)
    # ndarray refuses setattr, so a class's own dictionary is taken from behind its proxy.
    members = gc.get_referents(vars(owner))[0] if isinstance(owner, type) else vars(owner)
    for name in names.split():
        members[name] = _widening(getattr(owner, name), part)


def install() -> None:
    for path, names in _WHOLLY.items():
        _replace(path, names)
    for (path, names), part in _PARTLY.items():
        _replace(path, names, part)
    sys._clear_internal_caches()
