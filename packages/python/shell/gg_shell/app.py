"""The guest's exports, and the last steps before its memory is snapshotted."""

import os
import sys

import wit_world

# Only generated modules use _tools, which must be in the snapshot for them.
from gg import _tools, _wire  # noqa: F401
from gg_shell import (
    arrays,
    deadline,
    event_loop,
    exports,
    file_system,
    heap,
    library,
    local_time,
    modules,
    network,
    pools,
    processes,
    program,
    stops,
    time_zones,
    transfers,
)


class WitWorld(wit_world.WitWorld):
    def run(self, program_text: str, code_modules: list[wit_world.CodeModule], /) -> None:
        file_system.hosted = True
        if library.has_arrays:
            arrays.refresh()
        if code_modules and code_modules[-1].name == "no arrays":
            library.why_no_arrays = code_modules.pop().source
        modules.offer(code_modules)
        program.run(program_text)


def show_exports() -> None:
    """What the host side of the arm runs, as a program, to prepare the one module that it passes."""
    for key, source in modules.sources.items():
        exports.show(source or "", modules.file_of(key))


_wire.install()

# Whatever a library copies out of `os`, `sys` or `time` must be replaced before the library is imported.
stops.install()
file_system.install()
transfers.install()
deadline.install()
local_time.install()
program.install()
library.install()
event_loop.install()
pools.install()
time_zones.install()
processes.install()
network.install()
if library.has_arrays:
    arrays.install()
library.seal()
local_time.seal()
program.warm_up()

os.environ.clear()
sys.path_importer_cache.clear()
heap.settle()
