"""The package `lib`, whose submodules are the agent's code modules. Each is compiled and run on first access."""

import importlib
import importlib.abc
import os
import sys
import traceback
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from wit_world import CodeModule
from wit_world.imports import feedback

from gg._wire import legible
from gg_shell import frames, messages

PACKAGE = "lib"

# By key. The source of a module that the program does not name is left with the host.
sources: dict[str, str | None] = {}
_failed: set[str] = set()


def offer(modules: list[CodeModule]) -> None:
    for module in modules:
        if module.name:
            sources[module.name] = module.source
        else:
            sources.update(dict.fromkeys(module.source.split()))
    if sources:
        sys.meta_path.insert(0, _Finder)


def file_of(key: str) -> str:
    return key + ".py"


def advice(name: str) -> str:
    """Says what there is, after a name was missed in the module `name`. It is empty unless that is in `lib`."""
    package, _, key = name.partition(".")
    if package != PACKAGE or not sources:
        return ""
    if key in _failed:
        return messages.module_is_empty(name)
    if key in sources and (module := sys.modules.get(name)):
        public = (item for item in vars(module).items() if not item[0].startswith("_"))
        return messages.members(name, [member for member, value in public if not isinstance(value, ModuleType)])
    # Any other that exists is the workspace's.
    return "" if key and (name in sys.modules or key in sources) else messages.members(PACKAGE, sorted(sources))


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name == PACKAGE:
            return ModuleSpec(name, _PackageLoader(), is_package=True)
        package, _, key = name.partition(".")
        if package != PACKAGE or key not in sources:
            return None
        if (source := sources[key]) is None:
            raise ImportError(messages.module_not_named(name))
        spec = ModuleSpec(name, _ModuleLoader(key, source), origin=file_of(key))
        spec.has_location = True
        return spec


class _PackageLoader(importlib.abc.Loader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(__getattr__=_access, __dir__=lambda: sorted({*vars(module), *sources}))
        # The workspace may have a `lib` of its own, which loading a module must not take away.
        exists = any(os.path.exists(f"{frames.WORKSPACE}/{PACKAGE}{suffix}") for suffix in ("", ".py"))
        own = PathFinder.find_spec(PACKAGE) if exists else None
        if own:
            vars(module).update(__path__=list(own.submodule_search_locations or []), __file__=own.origin)
        if own and isinstance(own.loader, SourceFileLoader):
            own.loader.exec_module(module)
        else:
            vars(module).update(__all__=list(sources))


def _access(key: str) -> ModuleType:
    if key not in sources:
        raise AttributeError(messages.no_attribute(PACKAGE, key), name=key, obj=sys.modules.get(PACKAGE))
    return importlib.import_module(f"{PACKAGE}.{key}")


class _ModuleLoader(importlib.abc.Loader):
    def __init__(self, key: str, source: str) -> None:
        self._key, self._source = key, source

    def exec_module(self, module: ModuleType) -> None:
        empty = dict(vars(module))
        try:
            exec(frames.compile_authored(self._source, file_of(self._key)), vars(module))
        except MemoryError:
            raise
        except BaseException as error:
            feedback.report_module_error(self._key, legible(_describe(error, file_of(self._key))))
            _failed.add(self._key)
            vars(module).clear()
            vars(module).update(empty)


def _describe(error: BaseException, file: str) -> str:
    """Gives a failure's line and words, without the source that a traceback would quote."""
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False, compact=True)
    lines = [frame.lineno for frame in summary.stack if frame.filename == file]
    return ": ".join(filter(None, [f"{file}:{lines[-1]}" if lines else file, summary.exc_type_str, str(summary)]))
