#!/usr/bin/env bash
# libc.sh ZIG OUT: writes wasi-libc and the compiler's builtins to OUT.
# zig builds them the first time that it links a program, so this links one and empties zig's cache.
set -euo pipefail
zig=$1 out=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

echo 'int main(void) { return 0; }' >"$scratch/main.c"
ZIG_GLOBAL_CACHE_DIR=$scratch ZIG_LOCAL_CACHE_DIR=$scratch \
  "$zig" cc -target wasm32-wasi -O2 -s "$scratch/main.c" -o "$scratch/main.wasm"
cp "$scratch"/o/*/{libc.a,libzigc.a,libcompiler_rt.a} "$out/"
