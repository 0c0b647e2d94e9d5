#!/usr/bin/env bash
# Runs gg against llama.cpp's server with a very small model, in all three wire formats and both reply modes. It passes if
# the server accepts every request and gg reads every answer, whether or not the model gets anywhere with the task.
# Needs micromamba and curl. The downloads and the records stay in DIR.
#
#   tools/real_server/check.sh GG DIR    GG is a built gg, such as bazel-bin/go/cmd/gg/gg_/gg
set -euo pipefail
usage="usage: tools/real_server/check.sh GG DIR"
gg=${1:?$usage}
work=$(realpath -m "${2:?$usage}")
here=$(dirname "${BASH_SOURCE[0]}")
port=${GG_LLAMA_PORT:-18081}
bin=$work/env/bin
mkdir -p "$work/workspace"

[[ -x $bin/llama-server ]] || "$here/../../toolchains/conda/install.sh" "$here/llama.lock" "$work/env" --quiet
if [[ ! -e $work/model.gguf ]]; then
  "$bin/hf" download HuggingFaceTB/SmolLM2-135M-Instruct --local-dir "$work/model" --include '*.json' --include model.safetensors
  "$bin/python" "$here/to_gguf.py" "$work/model" "$work/partial.gguf"
  mv "$work/partial.gguf" "$work/model.gguf"
fi

"$bin/llama-server" --model "$work/model.gguf" --host 127.0.0.1 --port "$port" --ctx-size 8192 --parallel 1 \
  --threads "${GG_LLAMA_THREADS:--1}" --jinja --chat-template-file "$here/calls.jinja" >"$work/server.log" 2>&1 &
server=$!
trap 'kill "$server"' EXIT
curl -fs --retry 60 --retry-delay 1 --retry-all-errors -o /dev/null "http://127.0.0.1:$port/health" || {
  echo "llama-server did not start: see $work/server.log" >&2
  exit 2
}

# A CPU reads a prompt slowly, and so small a model can do little but copy the opening turn's call.
brief='"operations": ["files.tree"], "skills": {"builtIns": false}, "openingTurn": {"modules": [], "functions": []}'
failed=0
for reply in tool text; do
  for format in chat responses messages; do
    model='"name": "anthropic/smollm2"'
    [[ $format == messages ]] || model='"name": "openai/smollm2", "api": "'$format'"'
    echo '{"model": {'"$model"', "maxOutputTokens": 150, "temperature": 0, "forceCall": true}, '"$brief}" >"$work/config.json"
    events=$work/$format-$reply.jsonl
    "$gg" run --json --base-url "http://127.0.0.1:$port" --reply "$reply" --language python --max-turns 2 --config "$work/config.json" \
      --workspace "$work/workspace" --runs "$work/runs" "Show the tree of the workspace." >"$events" || true
    echo "$format, $reply: $(tail -n 1 "$events")"
    if ! grep -qE '"type":"usage".*"outputTokens":[1-9]' "$events" || ! grep -qE '"status":"(completed|exhausted)"' "$events" ||
      grep -qE '"type":"(model_retry|warning)"|"errorType":"model_(parse|timeout)"' "$events"; then
      echo "FAILED: see $events" >&2
      failed=1
    fi
  done
done
exit "$failed"
