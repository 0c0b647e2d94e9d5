#!/usr/bin/env bash
# bundle.sh OUT [NAME FILE]...: copies each FILE to OUT/NAME, and refuses one that is empty.
set -euo pipefail
out=$1
shift
while (($#)); do
  if [[ ! -s $2 ]]; then
    echo "$2 is empty, and the C++ guest needs it as $1" >&2
    exit 1
  fi
  install -D -m 644 "$2" "$out/$1"
  shift 2
done
