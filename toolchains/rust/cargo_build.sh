#!/usr/bin/env bash
# cargo_build.sh CARGO MANIFEST BIN OUT [FLAG...]: builds the binary BIN of a vendored crate, offline.
set -euo pipefail
cargo=$PWD/$1 manifest=$PWD/$2 bin=$3 out=$PWD/$4
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

export CARGO_HOME=$scratch/home CARGO_TARGET_DIR=$scratch/target RUSTC=${cargo%/*}/rustc
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_STRIP=true
export CARGO_ENCODED_RUSTFLAGS=$'-Clinker=cc\x1f'"--remap-path-prefix=$PWD=."
# cargo reads the configuration of every folder above its own, which would include the user's.
cd "$scratch"
"$cargo" build --quiet --frozen --manifest-path "$manifest" --bin "$bin" \
  --config 'source.crates-io.replace-with="vendored"' \
  --config "source.vendored.directory=\"${manifest%/*}/vendor\"" "${@:5}"
cp "$CARGO_TARGET_DIR/debug/$bin" "$out"
