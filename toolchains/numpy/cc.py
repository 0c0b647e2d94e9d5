"""cc.py DRIVER ARG...: clang as meson calls it, made to build a side module that componentize-py can link."""

import os
import sys

# meson takes wasm-ld for a linker of ELF.
_DROPPED = (
    *("-Wl,--start-group", "-Wl,--end-group", "-Wl,--as-needed", "-Wl,--allow-shlib-undefined", "-Wl,--no-undefined"),
    *("-Wl,-rpath", "-Wl,-soname", "-Wl,-O1", "-Wl,--version-script", "-Wl,-z,", "-pthread"),
)
# libc, libc++, libpython and runtime.c stay undefined until the guest is linked.
_SIDE_MODULE = ["-nostdlib", "-Wl,--no-entry,--experimental-pic,--unresolved-symbols=import-dynamic,--strip-debug"]
# For meson's checks. The sysroot has no crt1.o.
_CHECK = ["-nostartfiles", "-Wl,--no-entry,--export-if-defined=__main_void,--export-if-defined=__main_argc_argv"]


def main(driver: str, *given: str) -> None:
    native, wasm = os.environ["NATIVE_HEADERS"], os.environ["WASM_HEADERS"]
    arguments = [word.replace(native, wasm) for word in given if not word.startswith(_DROPPED) and word != "-lm"]
    if "-shared" in arguments:
        arguments += _SIDE_MODULE
    elif {"-c", "-E", "-S"}.isdisjoint(arguments):
        arguments += _CHECK
    else:
        arguments += ["-include", os.path.join(os.path.dirname(__file__), "flags.h")]
    os.execv(driver, [driver, "--target=wasm32-wasip1", "-fPIC", "-w", *arguments])


if __name__ == "__main__":
    main(*sys.argv[1:])
