# Every arm and the control, on all ten tasks. Put in your own model.
version: 1
name: languages
tasks: [tasks/*]
models:
  - name: openai/gpt-6.2-sol
repeats: 3
maxCost: 20
agent:
  maxTurns: 20
