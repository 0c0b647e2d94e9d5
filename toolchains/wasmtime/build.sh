#!/usr/bin/env bash
# build.sh CARGO CLIPPY MANIFEST OUT: builds wasmtime's C library from vendored crates, offline, and lints and checks the format of gg's part.
set -euo pipefail
cargo=$PWD/$1 clippy=$PWD/$2 manifest=$PWD/$3 out=$PWD/$4
"${clippy%/*}/rustfmt" --check --edition=2024 --config=max_width=120,use_small_heuristics=Max "${manifest%/*}/src/lib.rs"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

export CARGO_HOME=$scratch/home CARGO_TARGET_DIR=$scratch/target RUSTC=${cargo%/*}/rustc RUSTC_WORKSPACE_WRAPPER=$clippy CC=cc
export CARGO_ENCODED_RUSTFLAGS=$'-Clinker=cc\x1f'"--remap-path-prefix=$PWD=."$'\x1f'"--remap-path-prefix=$scratch=."
# cargo reads the configuration of every folder above its own, which would include the user's.
cd "$scratch"
# The last setting stands in for a build script that only has cmake copy the headers, which wasmtime-go already has.
"$cargo" build --quiet --frozen --release --manifest-path "$manifest" \
  --config 'source.crates-io.replace-with="vendored"' --config "source.vendored.directory=\"${manifest%/*}/vendor\"" \
  --config 'target.x86_64-unknown-linux-gnu.wasmtime-c-api.include=""'
cp "$CARGO_TARGET_DIR/release/libwasmtime.a" "$out"
