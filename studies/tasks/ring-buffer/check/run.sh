#!/usr/bin/env bash
set -euo pipefail

expected() {
  echo "Expected $1"
  exit 1
}

diff --unified --ignore-trailing-space --label expected --label found "$CHECK/expected.h" ring.h || expected "ring.h to stay as it was."
cc -iquote . -o "$TMPDIR/test" ring.c "$CHECK/test.c" || expected "ring.c to compile with the test."
"$TMPDIR/test" | tee "$TMPDIR/output" || expected "the assertion above to hold, and the test not to crash."
# The code under test could have exited with 0.
grep -q "every assertion held" "$TMPDIR/output" || expected "the test to get to its end."
