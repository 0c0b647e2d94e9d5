#!/usr/bin/env bash
# Usage: versions.sh OUT [PINS PACKAGE | --carried FILE]...
# A pin is "PACKAGE VERSION" at the start of a line, or PACKAGE@VERSION or PACKAGE==VERSION in quotes, or an entry of a Cargo.lock.
set -euo pipefail

version_of() {
  local line before=
  while read -r line; do
    if [[ $line =~ ^"$2 "v?([0-9][^ ]*) || $line =~ \""$2"[@=]+([0-9][^\"]*)\" ||
      $before$line =~ ^"name = \"$2\"version = \""([0-9][^\"]*) ]]; then
      echo "$2 ${BASH_REMATCH[1]}"
      return
    fi
    before=$line
  done <"$1"
  echo "$1 does not pin $2" >&2
  return 1
}

exec >"$1"
shift
while (($#)); do
  if [[ $1 == --carried ]]; then cat "$2"; else version_of "$1" "$2"; fi
  shift 2
done
