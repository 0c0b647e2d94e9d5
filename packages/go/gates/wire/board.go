package main

import (
	"gg/board"
	"gg/core"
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

func main() {
	must(board.CreateEpic("auth", "Signing in", "All about the café's accounts"))
	must(board.CreateIssue(board.NewIssue{
		Title: "Store users", InScope: "The table", OutOfScope: "The form", CompletionCriteria: "It migrates", Agent: "builder",
	}))
	must(board.CreateIssue(board.NewIssue{
		Title: "Add the form", InScope: "The page", OutOfScope: "The styles", CompletionCriteria: "It submits", Agent: "builder",
		Description: "Two fields", BlockedBy: []string{"ISSUE-1"}, EpicID: "AUTH", Reviewers: []string{"critic", "tester"},
	}))
	check(board.UpdateIssue("AUTH-1", board.Changes{Title: "Add a form"}))
	check(board.UpdateIssue("AUTH-1", board.Changes{
		Description: core.Set("In détail"), InScope: "The view", OutOfScope: "The theme", CompletionCriteria: "It posts",
		Status: board.InProgress, EpicID: core.Clear(),
	}))
	check(board.UpdateIssue("AUTH-1", board.Changes{Description: core.Clear(), Status: board.Open, EpicID: core.Set("AUTH")}))
	check(board.SetIssueBlockedBy("AUTH-1"))
	check(board.SetIssueBlockedBy("ISSUE-1", "AUTH-1"))
	must(board.WaitForIssue("ISSUE-1"))
	check(board.UpdateIssue("AUTH-1", board.Changes{Status: board.Done}))
	must(board.RemoveEpic("AUTH"))
	must(board.RemoveIssue("ISSUE-1"))
}
