#!/usr/bin/env bash
set -euo pipefail

expected() {
  echo "Expected $1"
  exit 1
}

node "$CHECK/test.mjs" | tee "$TMPDIR/output" || expected "version.mjs to load, and to give what is said above."
# The code under test could have exited with 0.
grep -q "every assertion held" "$TMPDIR/output" || expected "the test to get to its end."
