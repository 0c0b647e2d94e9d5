# gg run --config examples/gg.yaml "Fix the failing test"
# docs/reference/config.md describes every key.
version: 1
language: python

model: anthropic/claude-sonnet-5-5 # gg knows its window and its prices

maxTurns: 40
maxCost: 2
shell: {mode: offload}

profiles:
  # --profile reader
  reader:
    deny: [write-file, edit-file, shell]

  # --profile local
  local:
    reply: text
    model:
      name: openai/qwen2.5-coder
      baseUrl: http://localhost:11434/v1
      contextWindow: 32000
      maxOutputTokens: 4000
      images: false
      prices: {input: 0, output: 0}
