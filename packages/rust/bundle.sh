#!/usr/bin/env bash
# bundle.sh OUT LIST CRATES SDK SHELL TOOLS: lays out what a program is compiled against. OUT/crates holds the SDK and
# the crates that LIST names, and OUT/deps SHELL, TOOLS and the rest of the folder CRATES.
set -euo pipefail
out=$1 list=$2 crates=$3 sdk=$4 shell=$5 tools=$6
mkdir -p "$out/crates" "$out/deps"
cp "$sdk" "$out/crates/"
cp "$shell" "$tools" "$crates"/*.rlib "$out/deps/"
grep -v '^[#[]' "$list" | grep -oE '\w+' | grep -vx std | while read -r name; do
  mv "$out/deps/lib$name"-*.rlib "$out/crates/lib$name.rlib"
done
