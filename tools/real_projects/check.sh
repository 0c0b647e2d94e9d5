#!/usr/bin/env bash
# check.sh GG DIR: fetches four projects into DIR, and runs each one's tests outside gg and then under its default policy.
# It needs the network, and python3, go, npm and cargo on PATH. It fails if the counts differ.
set -euo pipefail
gg=$(realpath "$1")
mkdir -p "$2"
cd "$2"

if [[ ! -d waitress ]]; then
  python3 -m venv fetch
  fetch/bin/pip download --quiet --no-deps --no-binary waitress waitress==3.0.2
  tar xf waitress-3.0.2.tar.gz && mv waitress-3.0.2 waitress
  (cd waitress && python3 -m venv .venv && .venv/bin/pip install --quiet --editable '.[testing]')
fi
if [[ ! -d chi ]]; then
  go mod download github.com/go-chi/chi/v5@v5.2.3
  cp -r --no-preserve=mode "$(go env GOMODCACHE)/github.com/go-chi/chi/v5@v5.2.3" chi
fi
if [[ ! -d find-my-way ]]; then
  tar xf "$(npm pack --silent find-my-way@9.3.0)" && mv package find-my-way
  (cd find-my-way && npm install --silent --ignore-scripts)
fi
if [[ ! -d tiny_http ]]; then
  cargo info --quiet tiny_http@0.12.0 >/dev/null
  tar xf "${CARGO_HOME:-$HOME/.cargo}"/registry/cache/*/tiny_http-0.12.0.crate && mv tiny_http-0.12.0 tiny_http
  (cd tiny_http && cargo update --quiet rustc-serialize && cargo fetch --quiet)
fi

status=0
# compare PROJECT COMMAND PATTERN counts the lines of COMMAND's output by what matches PATTERN.
compare() {
  local outside inside
  tally() { grep -aoE "$1" | sort | uniq -c | xargs; }
  outside=$(cd "$1" && { bash -c "$2" 2>&1 || true; } | tally "$3")
  inside=$(printf 'import gg\nopen("gg.log", "w").write(gg.shell.run("""%s""", timeout_secs=900).output)' "$2" |
    "$gg" exec --language python --allow shell --workspace "$1" - >&2 && tally "$3" <"$1/gg.log")
  echo "$1: outside $outside; in gg $inside"
  [[ $outside == "$inside" ]] || status=1
}
compare waitress '.venv/bin/pytest -v --no-cov' ' (PASSED|FAILED|SKIPPED|ERROR) '
compare chi 'go test -count=1 -v ./...' '[-]-- (PASS|FAIL|SKIP)'
compare find-my-way 'node --test --test-reporter=tap test/' '^# (pass|fail|skipped) [0-9]+'
compare tiny_http 'touch src/lib.rs; cargo test --no-fail-fast' '\.\.\. (ok|FAILED|ignored)'
exit "$status"
