"""numpy and pandas, in the guest that has them."""

import contextlib
import importlib
import io
import os
import sys
import time
from collections.abc import Iterator
from types import ModuleType
from typing import Any, NoReturn

from wit_world.imports import feedback

from gg_shell import array_files, messages, positions, report

# They are imported before the snapshot, along with what they would import on first use.
_NUMPY = "numpy numpy.char numpy.fft numpy.linalg numpy.ma numpy.polynomial numpy.random numpy.rec numpy.strings"
_PANDAS = """
    pandas pandas.core.methods.to_dict pandas.core.reshape.reshape pandas.io.formats.csvs pandas.io.formats.string
    pandas.io.formats.style
"""


class _Copy(io.BytesIO):
    """Stands for a mapped file, which pandas only reads."""

    def __init__(self, descriptor: int, _length: int, access: int) -> None:
        super().__init__(os.pread(descriptor, os.fstat(descriptor).st_size, 0))


@contextlib.contextmanager
def _stand_ins() -> Iterator[None]:
    """pandas imports ctypes, for Windows and the interchange protocol, and mmap. Only it gets these."""
    ctypes, mmap = ModuleType("ctypes"), ModuleType("mmap")
    vars(mmap).update(mmap=_Copy, ACCESS_READ=1)
    sys.modules.update(ctypes=ctypes, mmap=mmap)
    yield
    del sys.modules["ctypes"], sys.modules["mmap"]


def _thrown(kind: str, words: str) -> NoReturn:
    """toolchains/numpy/runtime.c calls this in place of throwing a C++ exception."""
    if "bad_alloc" in kind or "bad_array_new_length" in kind:
        report.stop(feedback.ErrorKind.OUT_OF_MEMORY, sys._getframe())
    report.stop(feedback.ErrorKind.OTHER, sys._getframe(), after=messages.thrown_in_cpp(words))


def install() -> None:
    vars(sys).update(_gg_throw=_thrown)
    for name in _NUMPY.split():
        importlib.import_module(name)
    with _stand_ins():
        for name in _PANDAS.split():
            importlib.import_module(name)
    # The files of its templates will be gone.
    templates = sys.modules["pandas.io.formats.style"].Styler.env
    templates.auto_reload = False
    for name in templates.list_templates():
        templates.get_template(name)
    positions.install()
    array_files.install()


def refresh() -> None:
    """Renews what the snapshot has frozen: the seed, and the year by which dateutil reads one of two digits."""
    sys.modules["numpy.random"].seed()
    info: Any = sys.modules["dateutil.parser"].DEFAULTPARSER.info
    info._year = time.localtime().tm_year
    info._century = info._year // 100 * 100
