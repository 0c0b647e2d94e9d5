// Package board files issues that other agents work on, each in a git worktree of its own.
//
// One board serves the whole run. As soon as an issue's blockers are all done, gg starts its agent, has its reviewers
// judge the work, and merges it. Issues that do not block each other are worked on at the same time. A call that fails
// changes nothing.
package board

import (
	"gg/core"
	"gg/internal/wire"
)

// Status is a status that you can give an issue.
//
// The board also shows `in_review` and `failed`, which only gg sets.
type Status string

// The statuses.
const (
	// Not begun.
	Open Status = "open"
	// Being worked on.
	InProgress Status = "in-progress"
	// Finished, so that it blocks nothing.
	Done Status = "done"
)

// Usage is how full the board is.
type Usage struct {
	// How many epics it holds.
	Epics int
	// How many epics it may hold.
	MaxEpics int
	// How many issues it holds, finished ones included.
	Issues int
	// How many issues it may hold.
	MaxIssues int
}

// CreatedEpic is an epic that has just been added.
type CreatedEpic struct {
	// Its id, which is its prefix in upper case.
	ID string
	// How full the board now is.
	Board Usage
}

// CreatedIssue is an issue that has just been filed.
type CreatedIssue struct {
	// Its id, such as `AUTH-1` in the epic `AUTH`, or `ISSUE-1` in none.
	ID string
	// How full the board now is.
	Board Usage
}

// Wait has you sleep, once this turn has ended, until this issue is done or has failed.
//
// It returns an acknowledgement at once. The outcome comes later, as a notice.
//
// It fails with [core.NotFound] if the issue has since been removed.
//
//gg:alias board.wait_for_issue
func (i CreatedIssue) Wait() (string, error) { return WaitForIssue(i.ID) }

// NewIssue is an issue to file.
type NewIssue struct {
	// Required. What is to be done, in at most 512 bytes.
	Title string
	// Required. What the work covers, in at most 12 KiB.
	InScope string
	// Required. What it must leave alone, in at most 12 KiB.
	OutOfScope string
	// Required. How to tell that it is done, in at most 12 KiB.
	CompletionCriteria string
	// Required. The agent on your roster that is to do the work.
	Agent string
	// Background for whoever works on it. At most 12 KiB.
	Description string
	// The ids of the issues that must be done first. Each must exist already.
	BlockedBy []string
	// The id of the epic that it belongs to.
	EpicID string
	// The agents on your roster that must approve the work, one after another, before it is merged.
	Reviewers []string
}

// Changes is what to change in an issue. A field that is left out stays as it is.
type Changes struct {
	// The new title.
	Title string
	// The new description as `core.Set(text)`, or `core.Clear()` to remove it.
	Description core.Edit
	// The new account of what the work covers.
	InScope string
	// The new account of what it must leave alone.
	OutOfScope string
	// The new account of how to tell that it is done.
	CompletionCriteria string
	// The new status.
	Status Status
	// The epic to move it to as `core.Set(id)`, or `core.Clear()` to take it out of its epic. Its own id stays.
	EpicID core.Edit
}

// CreateEpic adds an epic, which groups issues and gives their ids a prefix.
//
// It fails with [core.InvalidArgument] if the prefix is malformed or a text is blank, [core.Conflict] if the id is
// taken, and [core.LimitExceeded] if the board is full or a text is too long.
//
// Parameters:
//   - prefix: From 3 to 6 letters, A to Z. In upper case, it is the epic's id.
//   - title: The epic's name, in at most 512 bytes.
//   - description: What its issues are to achieve together, in at most 12 KiB.
//
//gg:operation board.create_epic
func CreateEpic(prefix, title, description string) (CreatedEpic, error) {
	created, err := wire.BoardCreateEpic(prefix, title, description)
	return CreatedEpic{created.ID, Usage(created.Board)}, err
}

// CreateIssue files an issue, whose agent starts as soon as its blockers are done.
//
// That agent does not see your conversation, so put all that it needs in the issue. The workspace must be a git
// repository with a commit, and the agent's worktree holds only what is committed.
//
//	form, err := board.CreateIssue(board.NewIssue{
//		Title:              "Add a sign-in form",
//		InScope:            "The form",
//		OutOfScope:         "Styling",
//		CompletionCriteria: "make check passes",
//		Agent:              "builder",
//		Reviewers:          []string{"critic"},
//	})
//	if err != nil {
//		panic(err)
//	}
//	form.Wait()
//
// It fails with [core.InvalidArgument] if a required text is blank, the agent or a reviewer is not on your roster, or
// this board requires a reviewer and none is named; [core.NotFound] if the epic or a blocker does not exist;
// [core.Refused] if the workspace is not such a repository; and [core.LimitExceeded] if the board is full or a text is
// too long.
//
// Parameters:
//   - issue: The work, and who is to do it.
//
//gg:operation board.create_issue
func CreateIssue(issue NewIssue) (CreatedIssue, error) {
	created, err := wire.BoardCreateIssue(issue.Title, issue.InScope, issue.OutOfScope, issue.CompletionCriteria, issue.Agent,
		wire.Given(issue.Description), issue.BlockedBy, wire.Given(issue.EpicID), issue.Reviewers)
	return CreatedIssue{created.ID, Usage(created.Board)}, err
}

// UpdateIssue changes an issue's texts, status or epic.
//
//	if err := board.UpdateIssue("AUTH-2", board.Changes{OutOfScope: "Translations", EpicID: core.Clear()}); err != nil {
//		panic(err)
//	}
//
// It fails with [core.InvalidArgument] if no change is given or a text that every issue needs is blank, [core.NotFound]
// if the issue or the epic does not exist, and [core.LimitExceeded] if a text is too long.
//
// Parameters:
//   - id: The issue's id.
//   - changes: The fields to change, of which there must be one at least.
//
//gg:operation board.update_issue
func UpdateIssue(id string, changes Changes) error {
	return wire.BoardUpdateIssue(id, wire.Given(changes.Title), wire.Edit(changes.Description), wire.Given(changes.InScope),
		wire.Given(changes.OutOfScope), wire.Given(changes.CompletionCriteria), wire.Given(string(changes.Status)),
		wire.Edit(changes.EpicID))
}

// SetIssueBlockedBy replaces the set of issues that must be done before an issue starts.
//
// It fails with [core.InvalidArgument] if an id is blank, [core.NotFound] if the issue or a blocker does not exist, and
// [core.Conflict] if it would block itself or issues would wait for each other in a cycle.
//
// Parameters:
//   - id: The issue that waits.
//   - blockedBy: The ids of all the issues that it waits for. With none, it is unblocked.
//
//gg:operation board.set_issue_blocked_by
func SetIssueBlockedBy(id string, blockedBy ...string) error {
	return wire.BoardSetIssueBlockedBy(id, blockedBy)
}

// RemoveEpic takes an epic off the board, and leaves its issues there without one.
//
// It fails with [core.NotFound] if there is no such epic.
//
// Parameters:
//   - id: The epic's id.
//
//gg:operation board.remove_epic
func RemoveEpic(id string) (Usage, error) {
	usage, err := wire.BoardRemoveEpic(id)
	return Usage(usage), err
}

// RemoveIssue takes an issue off the board, and out of every other issue's blockers.
//
// It fails with [core.NotFound] if there is no such issue.
//
// Parameters:
//   - id: The issue's id.
//
//gg:operation board.remove_issue
func RemoveIssue(id string) (Usage, error) {
	usage, err := wire.BoardRemoveIssue(id)
	return Usage(usage), err
}

// WaitForIssue has you sleep, once this turn has ended, until an issue is done or has failed.
//
// The call itself returns an acknowledgement at once, so the rest of this program does not see the issue's work. A
// notice gives you the outcome before your next turn. Call it for each issue that you want to wait for.
//
// It fails with [core.NotFound] if there is no such issue, and [core.InvalidArgument] if it is the one that you work on.
//
// Parameters:
//   - id: The issue's id.
//
//gg:operation board.wait_for_issue
func WaitForIssue(id string) (string, error) { return wire.BoardWaitForIssue(id) }
