import gg

gg.delegation.spawn_subagent("AGENT", prompt="PROMPT")
