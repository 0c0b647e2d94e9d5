// The root of the gates' run, in which a child ends with the status that its brief names.
package main

import (
	"fmt"
	"reflect"
	"strings"

	"gg/board"
	"gg/delegation"
)

func checkBoard() {
	same(must(board.CreateEpic("auth", "Signing in", "Accounts")),
		board.CreatedEpic{ID: "AUTH", Board: board.Usage{Epics: 1, MaxEpics: 50, MaxIssues: 2000}})
	work := board.NewIssue{Title: "Store", InScope: "In", OutOfScope: "Out", CompletionCriteria: "Done", Agent: "builder"}
	must(board.CreateIssue(work))
	work.EpicID = "AUTH"
	issue := must(board.CreateIssue(work))
	same(issue, board.CreatedIssue{ID: "AUTH-1", Board: board.Usage{Epics: 1, MaxEpics: 50, Issues: 2, MaxIssues: 2000}})
	same(strings.Contains(must(issue.Wait()), "AUTH-1"), true)
	same(must(board.RemoveEpic("AUTH")).Epics, 0)
	same(must(board.RemoveIssue(issue.ID)).Issues, 1)
}

func checkDelegation() {
	child := must(delegation.SpawnSubagent("critic", delegation.AgentBrief{Prompt: "Judge the café."}))
	same(child, delegation.Handle{ID: "root.1", Slot: "critic", ModelID: "critic-model"})
	same(must(delegation.WaitForSubagents(child.ID)),
		[]delegation.AgentResult{{ID: child.ID, Status: delegation.Completed, Summary: "Judge the café."}})
	same(child.Send("Too late.").Error(), "send_message failed with conflict: the subagent root.1 has ended")

	for _, status := range []string{"exhausted", "timed_out", "model_error", "auth_error", "limit_exceeded", "gave_up", ""} {
		must(delegation.SpawnSubagent("builder", delegation.AgentBrief{Prompt: "status:" + status}))
	}
	var statuses []delegation.Status
	for _, result := range must(delegation.WaitForSubagents()) {
		statuses = append(statuses, result.Status)
	}
	same(statuses, []delegation.Status{
		delegation.Exhausted, delegation.TimedOut, delegation.ModelError, delegation.AuthError, delegation.LimitExceeded, delegation.GaveUp, "",
	})

	fork := must(delegation.Fork("Try again."))
	same(fork.ID, "root.9")
	same(fork.Send("Keep it short."), nil)
}

func main() {
	checkBoard()
	checkDelegation()
}

func must[T any](value T, err error) T {
	same(err, nil)
	return value
}

func same[T any](got, want T) {
	if !reflect.DeepEqual(got, want) {
		panic(fmt.Sprintf("got %+v, want %+v", got, want))
	}
}
