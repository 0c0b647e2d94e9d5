require "gg"

GG::Delegation.spawn_subagent("AGENT", prompt: "PROMPT")
