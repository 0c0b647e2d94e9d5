#!/usr/bin/env bash
# shellcheck source=/dev/null disable=SC2154
source clients/python/tests/environment.sh

install smolagents cloudpickle pydantic-ai-slim
MYPYPATH=clients/python "$PYTHON" -B -m mypy --strict --cache-dir=/dev/null --python-executable "$venv/bin/python" \
  --follow-imports=silent --config-file <(printf '[mypy-smolagents.*,cloudpickle.*]\nignore_missing_imports = true\n[mypy]\n') \
  clients/python/gg_sandbox tools/bench/host.py
