#!/usr/bin/env bash
# shellcheck source=/dev/null disable=SC2154
source clients/python/tests/environment.sh

size=$(stat -L -c %s "$1")
((size <= 100000000)) || { echo "the wheel has $size bytes, which is over 100 MB"; exit 1; }
install "$1"
run_tests test_installed.py

install --find-links "$(dirname "$2")" "$1[go]"
"$venv/bin/gg" selfcheck --language go
