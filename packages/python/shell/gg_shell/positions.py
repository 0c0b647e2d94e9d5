"""Gives a program its positions and counts in 64 bits, so that arithmetic on them does not wrap round.

numpy makes them as wide as a pointer. Its own code and pandas's depend on that, so only other callers get them wider.
"""

import functools
import sys
from typing import Any

from gg_shell import members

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


def _wide(value: Any) -> Any:
    return value.astype("int64") if getattr(value, "dtype", None) == "int32" else value


def _widening(function: members.Function, part: slice | None = None) -> members.Function:
    @functools.wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        result = function(*arguments, **options)
        if sys._getframe(1).f_code.co_filename.startswith(members.FOLDERS) or result is options.get("out"):
            return result
        if not isinstance(result, tuple):
            return result if part else _wide(result)
        items, chosen = list(result), part or slice(None)
        items[chosen] = map(_wide, items[chosen])
        return getattr(result, "_make", tuple)(items)

    return call


def install() -> None:
    for path, names in _WHOLLY.items():
        members.wrap(path, names, _widening)
    for (path, names), part in _PARTLY.items():
        members.wrap(path, names, functools.partial(_widening, part=part))
