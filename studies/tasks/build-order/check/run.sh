#!/usr/bin/env bash
set -euo pipefail
if ! diff --unified --new-file --ignore-trailing-space --ignore-blank-lines --label expected --label found \
  "$CHECK/solution/order.txt" order.txt >"$TMPDIR/difference"; then
  echo "Expected order.txt to have the lines marked -, and not those marked +:"
  cat "$TMPDIR/difference"
  exit 1
fi
