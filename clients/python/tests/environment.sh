# shellcheck shell=bash
# Makes an empty virtual environment outside the checkout, and `install`, which fills it from the pinned wheels.
set -euo pipefail
wheels=$(dirname "$(realpath "$LOCK")")/wheels
venv="$TEST_TMPDIR/my projéct/.venv"
export HOME=$TEST_TMPDIR
"$(realpath "$PYTHON")" -B -m venv --without-pip "$venv"

install() {
  "$venv/bin/python" -B "$(echo "$wheels"/pip-*.whl)/pip" --isolated install --quiet --no-compile --no-index --find-links "$wheels" "$@"
}

# run_tests FILE: runs one of this folder's files from the project's folder, with the environment on PATH.
run_tests() {
  cp "clients/python/tests/$1" "$venv/.."
  (cd "$venv/.." && PATH="$venv/bin:$PATH" PYTHONPYCACHEPREFIX=$TEST_TMPDIR/pyc python "$1" --verbose)
}
