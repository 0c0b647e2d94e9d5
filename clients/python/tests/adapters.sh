#!/usr/bin/env bash
# shellcheck source=/dev/null disable=SC2154
source clients/python/tests/environment.sh

install "$1[smolagents,pydantic-ai]" "$2" openai tiktoken
run_tests test_adapters.py
