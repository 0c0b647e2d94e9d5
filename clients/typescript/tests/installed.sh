#!/usr/bin/env bash
# Installs the package into an empty folder outside the checkout, and runs this folder's tests there.
set -euo pipefail
package=$(realpath "$1") extra=$(realpath "$2") npm=$(realpath "$NPM") tsc=$(realpath "$TSC")
modules=$(dirname "$(realpath "$LIBRARIES")")/node_modules
PATH=$(dirname "$(realpath "$NODE")"):$PATH
export HOME=$TEST_TMPDIR
project="$TEST_TMPDIR/my projéct"
mkdir -p "$project/src"
cp clients/typescript/tests/*.ts "$project/src"
cp clients/typescript/tsconfig.json "$project"
ln -s "$modules" "$TEST_TMPDIR/node_modules"
cd "$project"
echo '{"type": "module"}' >package.json
install() { node "$npm" install --offline --no-audit --no-fund --no-update-notifier "$@"; }

install "$package"
"$tsc" --project . --outDir out
node --test --test-concurrency=1 --test-timeout=200000 out/*.test.js

install "$extra"
node_modules/.bin/gg selfcheck --language go
