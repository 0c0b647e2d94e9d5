package main

import (
	"errors"

	"gg/core"
	"gg/delegation"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](_ T, err error) {
	if err != nil {
		panic(err)
	}
}

func fails(code core.ErrorCode, err error) {
	if !errors.Is(err, code) {
		panic(err)
	}
}

func main() {
	must(delegation.SpawnSubagent("builder", delegation.AgentBrief{Prompt: "Build the café."}))
	must(delegation.SpawnSubagent("critic", delegation.AgentBrief{Prompt: "Judge it."}))
	_, err := delegation.SpawnSubagent("tester", delegation.AgentBrief{IssueID: "ISSUE-9"})
	fails(core.NotFound, err)
	must(delegation.WaitForSubagents("root.2", "root.1"))
	must(delegation.WaitForSubagents())
	must(delegation.Fork("Try the other way."))
	check(delegation.SendMessage("root.3", "Keep it short."))
	fails(core.InvalidArgument, delegation.TransitionState("nowhere", ""))
	check(delegation.TransitionState("verify", "It builds."))
	fails(core.InvalidArgument, delegation.Exec("stranger", ""))
	fails(core.Refused, delegation.Exec("tester", "Test it."))
}
