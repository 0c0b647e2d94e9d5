package main

import "gg/delegation"

func main() {
	if _, err := delegation.SpawnSubagent("AGENT", delegation.AgentBrief{Prompt: "PROMPT"}); err != nil {
		panic(err)
	}
}
