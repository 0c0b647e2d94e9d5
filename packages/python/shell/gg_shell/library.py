"""The library set. No file of it exists at run time, so its modules are kept in memory, compiled."""

import difflib
import importlib.abc
import importlib.util
import marshal
import sys
import warnings
import zlib
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

from gg_shell import library_set, messages

_MAX_HINT = 1024
_HTTP_CLIENTS = "requests", "httpx", "aiohttp", "urllib3"
_ARRAYS = "numpy", "pandas"

# These are imported into the snapshot, so that importing them costs a program nothing.
_PRELOADED = """
    argparse array ast asyncio base64 bisect calendar cmath collections configparser contextlib copy csv dataclasses
    datetime decimal difflib doctest enum fnmatch fractions functools glob graphlib gzip hashlib heapq hmac html
    html.parser io itertools json logging math operator pathlib pickle pprint queue random re secrets shlex shutil
    sqlite3 statistics string struct tarfile tempfile textwrap tomllib typing unicodedata unittest unittest.mock
    urllib.parse uuid xml.etree.ElementTree yaml zipfile __future__ _strptime encodings.ascii encodings.latin_1
    encodings.utf_8_sig encodings.unicode_escape
"""

_names = [name for group in library_set.read(Path(__file__).with_name("libraries.txt")).values() for name in group]

has_arrays = PathFinder.find_spec("numpy") is not None
# Why no guest has them, if the host says so.
why_no_arrays = ""


class _Stored(NamedTuple):
    file: str
    # Marshalled and compressed.
    code: bytes


_modules: dict[str, _Stored] = {}
# The file of each extension module, by which the guest's dlopen knows it.
_extensions: dict[str, str] = {}
_adapters: dict[str, Callable[[ModuleType], None]] = {}


class _Importer(importlib.abc.InspectLoader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if (stored := _modules.get(name)) and not _workspace_has(name):
            loader = _Adapter() if name in _adapters else self
            spec = ModuleSpec(name, loader, origin=stored.file, is_package=stored.file.endswith("/__init__.py"))
            spec.has_location = True
            return spec
        if file := _extensions.get(name):
            return importlib.util.spec_from_file_location(name, file, loader=ExtensionFileLoader(name, file))
        return None

    def get_code(self, fullname: str) -> CodeType:
        code: CodeType = marshal.loads(zlib.decompress(_modules[fullname].code))
        return code

    def get_source(self, fullname: str) -> None:
        return None


class _Adapter(_Importer):
    """Not for every module, since a warning that one gives as it is imported would name this frame."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _adapters[module.__name__](module)


class _Refuser:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> None:
        if _is_impossible(name):
            raise ModuleNotFoundError(messages.impossible(name), name=name)
        if name in _HTTP_CLIENTS:
            raise ModuleNotFoundError(messages.no_client(name), name=name)
        if name in _ARRAYS:
            raise ModuleNotFoundError(messages.no_arrays(name, why_no_arrays), name=name)


def _workspace_has(name: str) -> bool:
    """A project's own copy of a package comes before an installed one."""
    top = name.partition(".")[0]
    if top in sys.stdlib_module_names:
        return False
    if top == name:
        return (spec := PathFinder.find_spec(top)) is not None and spec.has_location
    return top in _modules and getattr(sys.modules.get(top), "__file__", None) != _modules[top].file


def _is_impossible(name: str) -> bool:
    return name in sys.stdlib_module_names and name not in _names and not name.startswith("_")


def _sources(root: Path) -> Iterator[Path]:
    for entry in sorted(root.iterdir()):
        # A library may import any private module of the standard library.
        if entry.stem in _names or (entry.stem.startswith("_") and root == Path(sys.prefix)):
            yield from sorted(entry.rglob("*.py")) if entry.is_dir() else [entry] if entry.suffix == ".py" else []


def install() -> None:
    """Compiles the whole set, and imports the part that most programs use."""
    for root in filter(Path.is_dir, map(Path, sys.path)):
        for source in _sources(root):
            name = ".".join(source.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
            code = compile(source.read_bytes(), str(source), "exec", dont_inherit=True)
            _modules[name] = _Stored(str(source), zlib.compress(marshal.dumps(code), 1))
        for file in (file for package in _ARRAYS for file in (root / package).rglob("*.so")):
            _extensions[".".join(file.relative_to(root).parts).partition(".cpython")[0]] = str(file)
    if missing := set(_names) - {*_modules, *sys.builtin_module_names, *_ARRAYS}:
        raise LookupError(f"libraries.txt lists what does not exist: {missing}")
    with warnings.catch_warnings(action="error"):
        for name in _PRELOADED.split():
            importlib.import_module(name)


def adapt(name: str, adapter: Callable[[ModuleType], None]) -> None:
    """Has a module of the set changed as soon as it is imported."""
    _adapters[name] = adapter


def seal() -> None:
    """Leaves the set, and then the working directory, as all that can be imported."""
    # A library that has imported one keeps its own reference.
    for name in [name for name in sys.modules if _is_impossible(name.partition(".")[0])]:
        del sys.modules[name]
    for name in _adapters.keys() & sys.modules.keys():
        _adapters[name](sys.modules[name])
    sys.meta_path.insert(-1, _Importer())
    sys.meta_path.append(_Refuser)
    sys.dont_write_bytecode = True


def hint(missing: str) -> str:
    """Says what can be imported in place of a module that cannot."""
    if missing in _HTTP_CLIENTS + _ARRAYS:
        return ""
    if not _is_impossible(missing) and (similar := difflib.get_close_matches(missing, _names, n=5, cutoff=0.7)):
        return messages.similar_libraries(similar)
    fitted = (messages.libraries(_names[:kept], len(_names) - kept) for kept in range(len(_names), 0, -1))
    return next(text for text in fitted if len(text) <= _MAX_HINT)
