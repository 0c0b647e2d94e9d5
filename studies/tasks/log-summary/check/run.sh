#!/usr/bin/env bash
set -euo pipefail
if ! diff --unified --new-file --ignore-trailing-space --ignore-blank-lines --label expected --label found \
  "$CHECK/solution/summary.tsv" summary.tsv >"$TMPDIR/difference"; then
  echo "Expected summary.tsv to have the lines marked -, and not those marked +:"
  cat "$TMPDIR/difference"
  exit 1
fi
