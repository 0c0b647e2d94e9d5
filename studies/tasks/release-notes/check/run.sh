#!/usr/bin/env bash
set -euo pipefail
if ! diff --unified --new-file --ignore-trailing-space --ignore-blank-lines --label expected --label found \
  "$CHECK/solution/CHANGELOG.md" CHANGELOG.md >"$TMPDIR/difference"; then
  echo "Expected CHANGELOG.md to have the lines marked -, and not those marked +:"
  cat "$TMPDIR/difference"
  exit 1
fi
