#!/usr/bin/env bash
# Runs tools/bazel in another Bazel module, the current directory's, and supplies this checkout as its module "gg".
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
module=${GG_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/gg}/module-$(sha256sum <<<"$root" | cut -c1-12)

# Bazel 7 allows include() only in the root module, so this is the checkout with one flat MODULE.bazel.
flatten() {
  local line
  while IFS= read -r line; do
    if [[ $line =~ ^include\(\"//(.*):(.*)\"\)$ ]]; then
      flatten "$root/${BASH_REMATCH[1]}/${BASH_REMATCH[2]}"
    elif [[ $line != *" = use_repo_rule("* ]]; then
      printf '%s\n' "$line"
    elif [[ ! ${declared[$line]:-} ]]; then # One file may declare a name only once.
      declared[$line]=1
      printf '%s\n' "$line"
    fi
  done <"$1"
}
declare -A declared

# replace FILE TEXT: another build may be reading the file.
replace() {
  [[ -f $1 && $(<"$1") == "$2" ]] && return
  printf '%s\n' "$2" >"$1.$$"
  mv "$1.$$" "$1"
}

mkdir -p "$module"
for path in "$root"/* "$root/.clang-tidy"; do
  name=${path##*/}
  [[ $name == MODULE.bazel || $name == bazel-* || -L $module/$name ]] || ln -sfn "$path" "$module/$name"
done
replace "$module/MODULE.bazel" "$(flatten "$root/MODULE.bazel")"
replace "$module/.bazelrc" "common '--override_module=gg=$module'"

exec "$root/tools/bazel" --bazelrc="$module/.bazelrc" "$@"
