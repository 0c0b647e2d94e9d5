#!/usr/bin/env bash
# Runs gg as the client of what the protocol's own makers publish: the conformance runner's client scenarios, and servers
# on three releases of the Python SDK. Needs micromamba. The downloads and the runner's reports stay in DIR.
#
#   tools/real_mcp/check.sh GG DIR    GG is a built gg, such as bazel-bin/go/cmd/gg/gg_/gg
set -euo pipefail
usage="usage: tools/real_mcp/check.sh GG DIR"
GG=$(realpath -s "${1:?$usage}")
export GG
work=$(realpath -m "${2:?$usage}")
here=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
toolchains=$here/../../toolchains
mkdir -p "$work/runner"

install() { [[ -d $work/$2 ]] || "$toolchains/conda/install.sh" "$1" "$work/$2" --quiet; }
install "$toolchains/typescript/node.lock" node
for release in early 1; do
  install "$here/python_sdk_$release.lock" "python_sdk_$release"
done
[[ -d $work/python_sdk_2 ]] || "$work/python_sdk_1/bin/python" -m venv "$work/python_sdk_2"
"$work/python_sdk_2/bin/pip" install --quiet --disable-pip-version-check --require-hashes --requirement "$here/python_sdk_2.txt"
export PATH=$work/node/bin:$work/python_sdk_2/bin:$PATH PYTHONDONTWRITEBYTECODE=1
cp "$toolchains"/mcp/package{,-lock}.json "$work/runner"
cd "$work/runner"
[[ -d node_modules ]] || npm ci --ignore-scripts --silent

failed=0
report() {
  local name=$1
  shift
  if "$@" >"$work/last.log" 2>&1; then
    echo "ok      $name"
  else
    echo "FAILED  $name"
    cat "$work/last.log"
    failed=1
  fi
}

runner=node_modules/@modelcontextprotocol/conformance/dist/index.js
scenarios=$(node "$runner" list --client | awk '$1 == "-" { print $2 }')
for scenario in ${scenarios:?the runner lists no scenario}; do
  case $scenario in
    elicitation-* | auth/client-credentials-* | auth/cross-app-*) echo "lacks   $scenario" ;;
    *) report "$scenario" node "$runner" client --scenario "$scenario" --output-dir "$work/reports" --command "python $here/client.py" ;;
  esac
done

for release in early 1 2; do
  for transport in stdio streamable-http sse; do
    report "Python SDK $release, $transport" python "$here/restart.py" "$work/python_sdk_$release/bin/python" "$transport"
  done
done
exit "$failed"
