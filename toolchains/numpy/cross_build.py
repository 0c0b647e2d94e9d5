"""cross_build.py SDK SOURCE OUT [NUMPY]: builds numpy, or with NUMPY pandas, for the CPython in componentize-py.

SDK is the wasi-sdk, SOURCE the source release, OUT the folder to install into, and NUMPY has numpy's headers.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

_NUMPY_OPTIONS = [
    *("-Dblas=none", "-Dlapack=none"),
    *(f"-Ddisable-{part}=true" for part in ("optimization", "threading", "highway", "svml", "intel-sort")),
]
_POINTER_SIZED = r"(?m)^(#define (SIZEOF_(LONG|VOID_P|SIZE_T|UINTPTR_T|PTHREAD_T)|ALIGNOF_(LONG|SIZE_T))) 8"
_LACKING = (
    r"(?m)^#define (PY_HAVE_PERF_\w+|HAVE_(GCC_ASM_\w+|GCC_UINT128_T|FORK|DLFCN_H|BACKTRACE|EXECINFO_H|MADVISE)) .*"
)
_CROSS_FILE = """\
[binaries]
c = '{tools}/wasm-cc'
cpp = '{tools}/wasm-c++'
ar = '{sdk}/bin/llvm-ar'
cython = '{tools}/cython'
python = '{python}'
[properties]
needs_exe_wrapper = true
skip_sanity_check = true
longdouble_format = 'IEEE_QUAD_LE'
[host_machine]
system = 'wasi'
cpu_family = 'wasm32'
cpu = 'wasm'
endian = 'little'
"""


def _write_headers(folder: Path) -> None:
    """componentize-py ships no headers. Those of the same CPython for x86-64 differ only in pyconfig.h."""
    shutil.copytree(sysconfig.get_path("include"), folder)
    config = folder / "pyconfig.h"
    config.write_text(re.sub(_LACKING, "", re.sub(_POINTER_SIZED, r"\1 4", config.read_text())))


def _write_tools(folder: Path, sdk: Path) -> None:
    """Writes all that the build finds on its PATH."""
    cc = [sys.executable, "-ISB", str(Path(__file__).with_name("cc.py").absolute())]
    folder.mkdir()
    for name, command in {
        "wasm-cc": [*cc, f"{sdk}/bin/clang"],
        "wasm-c++": [*cc, f"{sdk}/bin/clang++"],
        "cython": [sys.executable, "-m", "cython"],
        "ninja": [f"{sys.prefix}/bin/ninja"],
        "python3": [sys.executable],
        "rm": [shutil.which("rm", path=os.defpath) or "rm"],
    }.items():
        (folder / name).write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
        (folder / name).chmod(0o755)


def _write_stand_ins(folder: Path, numpy: Path) -> None:
    """pandas imports numpy to ask for its headers, and Cython looks beside it for declarations."""
    (folder / "numpy").mkdir(parents=True)
    for declarations in numpy.glob("*.pxd"):
        shutil.copy(declarations, folder / "numpy")
    (folder / "numpy/__init__.py").write_text(f"def get_include(): return '{numpy}/_core/include'\n")
    # It imports this too, and needs it only in a checkout.
    (folder / "versioneer.py").touch()


def _prepare(work: Path, sdk: Path, source: Path, numpy: Path | None) -> None:
    shutil.copytree(source, work / "source")
    _write_headers(work / "include")
    _write_tools(work / "bin", sdk)
    (work / "cross.ini").write_text(_CROSS_FILE.format(tools=work / "bin", sdk=sdk, python=sys.executable))
    if numpy:
        _write_stand_ins(work / "path", numpy / "numpy")


def _build(work: Path, out: Path, is_numpy: bool) -> None:
    environment = {
        "PATH": str(work / "bin"),
        "PYTHONPATH": str(work / "path"),
        "PYTHONPYCACHEPREFIX": str(work / "bytecode"),
        "PYTHONNOUSERSITE": "1",
        "PYTHONUTF8": "1",
        "HOME": str(work),
        "NATIVE_HEADERS": sysconfig.get_path("include"),
        "WASM_HEADERS": str(work / "include"),
    }
    # numpy needs its own fork of meson.
    meson = [
        sys.executable,
        *(["source/vendored-meson/meson/meson.py"] if is_numpy else ["-m", "mesonbuild.mesonmain"]),
    ]
    options = [
        *("--cross-file=cross.ini", "--wrap-mode=nodownload", "-Doptimization=1", "-Ddebug=false", "-Db_ndebug=true"),
        *(f"-Dpython.platlibdir={out}", f"-Dpython.purelibdir={out}", "-Dpython.bytecompile=-1"),
        *(_NUMPY_OPTIONS if is_numpy else []),
    ]
    for command in (
        [*meson, "setup", "build", "source", *options],
        [str(work / "bin/ninja"), "-C", "build", "--quiet", f"-j{os.process_cpu_count()}"],
        [*meson, "install", "-C", "build", "--no-rebuild", "--quiet", "--skip-subprojects"],
    ):
        done = subprocess.run(command, cwd=work, env=environment, stdout=subprocess.PIPE, text=True)
        if done.returncode:
            sys.exit(done.stdout[-20_000:])
    for module in list(out.rglob("*.so")):
        module.rename(module.with_name(module.name.partition(".")[0] + ".cpython-314-wasm32-wasi.so"))


def main(sdk: Path, source: Path, out: Path, numpy: Path | None = None) -> None:
    with tempfile.TemporaryDirectory() as work:
        _prepare(Path(work), sdk, source, numpy)
        _build(Path(work), out, is_numpy=not numpy)


if __name__ == "__main__":
    main(*(Path(argument).absolute() for argument in sys.argv[1:]))
