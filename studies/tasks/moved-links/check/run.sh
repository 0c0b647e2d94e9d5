#!/usr/bin/env bash
set -euo pipefail
ln --symbolic "$CHECK/solution/docs" "$TMPDIR/expected"
ln --symbolic "$PWD/docs" "$TMPDIR/found"
cd "$TMPDIR"
if ! diff --unified --recursive --ignore-trailing-space expected/ found/ >difference 2>&1; then
  echo "Expected docs/ to have the same files as before, with the lines marked -, and not those marked +:"
  cat difference
  exit 1
fi
