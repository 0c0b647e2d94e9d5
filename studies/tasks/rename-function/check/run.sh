#!/usr/bin/env bash
set -euo pipefail
status=0
for file in README.md include/duration.h src/duration.c src/main.c tests/duration_test.c; do
  if ! diff --unified --new-file --ignore-trailing-space --label expected --label found "$CHECK/solution/$file" "$file" >"$TMPDIR/difference"; then
    echo "Expected $file to have the lines marked -, and not those marked +:"
    cat "$TMPDIR/difference"
    status=1
  fi
done
exit "$status"
