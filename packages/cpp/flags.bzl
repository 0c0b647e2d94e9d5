"""How a program is compiled and linked. The guest bundle carries these flags to the arm; docs/internals/arms.md says why."""

load("//toolchains/wasi_sdk:defs.bzl", "EXCEPTION_FLAGS")
load("//toolchains/wasi_system:defs.bzl", "FILE_FLAGS", "ZONE_FLAGS")

COMPILE_FLAGS = [
    "--target=wasm32-wasip1",
    "-std=c++23",
    "-w",
    "-fno-color-diagnostics",
    "-g1",
    "-fdebug-default-version=4",
    "-fdebug-compilation-dir=.",
    # Faults that WebAssembly would let pass, or stop without a word. clang puts the words in the debug information.
    "-fsanitize=array-bounds,integer-divide-by-zero,nonnull-attribute,null,return,unreachable",
    "-fsanitize-trap=all",
    "-fno-sanitize-merge",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
    # Optimised, but failing where and how an unoptimised program would.
    "-O1",
    "-fwrapv",
    "-fno-builtin",
    "-fno-strict-aliasing",
    "-fno-finite-loops",
    "-fno-optimize-sibling-calls",
    "-mllvm",
    "-simplifycfg-sink-common=false",
    "-mllvm",
    "-simplifycfg-hoist-common=false",
    "-mllvm",
    "-enable-tail-merge=false",
] + EXCEPTION_FLAGS

# For building the header module of libc++, and for using it.
MODULE_FLAGS = [
    "-fmodules",
    "-fno-implicit-modules",
    "-fno-implicit-module-maps",
]

LINK_FLAGS = FILE_FLAGS + ZONE_FLAGS + [
    "--no-entry",
    "--no-color-diagnostics",
    # First in memory, so that an overflow traps instead of overwriting data.
    "--stack-first",
    "-z",
    "stack-size=8388608",
    # The shell defines the wrappers.
    "--wrap=__cxa_init_primary_exception",
    "--wrap=__cxa_rethrow",
    "--wrap=__cxa_rethrow_primary_exception",
    "--wrap=__cxa_throw",
    "--wrap=__wasi_proc_exit",
    "--wrap=abort",
    "--wrap=memcpy",
    "--wrap=memmove",
    "--wrap=memset",
    "-lc++",
    "-lc++abi",
    "-lunwind",
    "-lc",
    "-lclang_rt.builtins",
]
