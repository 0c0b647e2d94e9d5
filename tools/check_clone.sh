#!/usr/bin/env bash
# Shows that what is committed is enough: clones HEAD by a git URL, and runs the README's first command in the clone.
# The clone has a Bazel server of its own, and shares only the caches in your home.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

work=$(mktemp -d)
clean_up() {
  [[ ! -d $work/out ]] || (cd "$work/gg" && tools/bazel shutdown) || true
  chmod -R u+w "$work"
  rm -rf "$work"
}
trap clean_up EXIT

git clone --quiet "file://$root" "$work/gg"
cd "$work/gg"
echo "startup --output_base=$work/out" >user.bazelrc
command=$(sed -n '/^```sh$/{n;p;q}' README.md)
echo "$ $command"
bash -c "$command" | tee "$work/printed"
if [[ ! -s $work/printed ]]; then
  echo "FAILED: the command printed nothing" >&2
  exit 1
fi
echo "PASSED: a fresh clone ran the README's first command in $SECONDS s"
