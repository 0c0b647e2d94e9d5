package main

import (
	"gg/delegation"
	"gg/session"
)

func main() {
	results, err := delegation.WaitForSubagents()
	if err != nil {
		panic(err)
	}
	summary := "NAME("
	for _, result := range results {
		summary += result.Summary
	}
	session.Finish(summary + ")")
}
