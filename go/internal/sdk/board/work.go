package board

import (
	"crypto/sha256"
	"fmt"

	"example.com/gg/internal/workspace/worktree"
)

// stage is a kind of work on an issue, and part of the id of an agent that does it.
type stage string

const (
	implementing stage = "work"
	reviewing    stage = "review"
	merging      stage = "merge"
)

// work is how far gg has come with an issue. Run records store it, so its JSON form is a stored format.
type work struct {
	Target worktree.Target `json:"target"`
	// Active is set from the start until all is cleared away. Stopped says that a program has since overruled gg.
	Active  bool `json:"active,omitempty"`
	Stopped bool `json:"stopped,omitempty"`
	// CheckedOut says that the worktree is whole, and may hold work that is nowhere else.
	CheckedOut bool `json:"checkedOut,omitempty"`
	// Behind says that the branch is from an earlier start, and has yet to catch up with the target.
	Behind   bool               `json:"behind,omitempty"`
	Conflict *worktree.Conflict `json:"conflict,omitempty"`
	// Marks says that a merge which is cut short leaves a mark in the repository. It is unset in the records of an older gg.
	Marks bool `json:"marks,omitempty"`

	Stage stage `json:"stage,omitempty"`
	// Hires counts the agents so far, and Job is the one that has been asked for and whose outcome is not yet acted on.
	Hires int    `json:"hires,omitempty"`
	Job   *hired `json:"job,omitempty"`
	// Implementer is the job that requested changes go back to.
	Implementer *hired `json:"implementer,omitempty"`
	// Summary is the implementer's last, Changes are the last that were asked for, and Approvals counts those since.
	Summary   string   `json:"summary,omitempty"`
	Changes   []string `json:"changes,omitempty"`
	Approvals int      `json:"approvals,omitempty"`
	// Approved is the fingerprint of the issue whose work has passed review.
	Approved string `json:"approved,omitempty"`
	// Failures counts the agents that did not finish, and Setback says why the last did not.
	Failures int    `json:"failures,omitempty"`
	Setback  string `json:"setback,omitempty"`

	// Verdict is the status that the issue gets once all is cleared away, and Note is what is said of it.
	Verdict Status `json:"verdict,omitempty"`
	Note    string `json:"note,omitempty"`
}

type hired struct {
	ID      string `json:"id"`
	Profile string `json:"profile"`
	Review  bool   `json:"review,omitempty"`
	Round   int    `json:"round,omitempty"`
}

// begin makes a new start. Work that only failed to merge is not done again, unless the issue has been rewritten.
func (w *work) begin(issue string) {
	next := work{Target: w.Target, Active: true, Marks: true, CheckedOut: w.CheckedOut, Behind: w.Hires > 0, Conflict: w.Conflict, Hires: w.Hires, Stage: implementing}
	if w.Verdict == Failed && w.Approved == issue {
		next.Stage, next.Summary, next.Approved = merging, w.Summary, issue
	}
	*w = next
}

// mayBeMerging reports whether the step in hand is one in which git merges, and no agent works.
func (w *work) mayBeMerging() bool {
	return w.CheckedOut && w.Verdict == "" && w.Conflict == nil && (w.Stage == merging || w.Behind)
}

func fingerprint(issue Issue) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", []string{issue.Title, issue.Description, issue.InScope, issue.OutOfScope, issue.Criteria})))
}
