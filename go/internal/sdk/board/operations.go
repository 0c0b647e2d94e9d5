package board

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/operation/wire"
	"example.com/gg/internal/sdk/argument"
	"example.com/gg/internal/sdk/graph"
)

const (
	// JournalName is the part of an agent's journal that holds the issues that it has asked to wait for.
	JournalName = "issueWaits"
	// ungrouped is the prefix of an issue without an epic.
	ungrouped = "ISSUE"
	// The longest title and the longest other field, in bytes.
	maxTitle, maxField = 512, 12 << 10
)

var validPrefix = regexp.MustCompile(`^[A-Za-z]{3,6}$`)

// Usage is how full the board is.
type Usage struct{ Epics, MaxEpics, Issues, MaxIssues uint32 }

// Created is a new epic or issue.
type Created struct {
	ID    string
	Board Usage
}

// Caller is an agent that uses the board.
type Caller struct {
	ID string
	// Issue is the one that it works on, if any.
	Issue  string
	Roster []string
}

// Operations is one agent's hand on the board. A failed call changes nothing.
type Operations struct {
	board  *Board
	caller Caller
	// Waits are the issues that the agent is to sleep on once its turn has ended. It removes each as it wakes.
	Waits []string
}

// For returns an agent's operations. j is the agent's own journal.
func (b *Board) For(j *journal.Journal, caller Caller) *Operations {
	o := &Operations{board: b, caller: caller}
	j.Bind(JournalName, &o.Waits)
	return o
}

// change makes one change under the board's lock, and commits it.
func (b *Board) change(edit func() error) (Usage, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := edit(); err != nil {
		return Usage{}, err
	}
	limits := b.options.Settings
	return Usage{uint32(b.epics.Len()), uint32(limits.MaxEpics), uint32(b.issues.Len()), uint32(limits.MaxIssues)}, b.commit()
}

// CreateEpic adds an epic, whose id is its prefix in upper case.
func (o *Operations) CreateEpic(_ context.Context, prefix, title, description string) (Created, error) {
	b, id := o.board, strings.ToUpper(prefix)
	usage, err := b.change(func() error {
		if !validPrefix.MatchString(prefix) {
			return errBadPrefix(prefix)
		}
		if err := errors.Join(checkField("title", title, maxTitle), checkField("description", description, maxField)); err != nil {
			return err
		}
		if _, taken := b.epics.Get(id); taken {
			return errEpicTaken(id)
		}
		if most := b.options.Settings.MaxEpics; b.epics.Len() >= most {
			return errFull("epics", most)
		}
		b.epics.Set(id, Epic{ID: id, Title: title, Description: description})
		return nil
	})
	return Created{id, usage}, err
}

// CreateIssue adds an issue, which is worked on as soon as its blockers are done.
func (o *Operations) CreateIssue(ctx context.Context, title, inScope, outOfScope, criteria, agent string,
	description *string, blockedBy []string, epic *string, reviewers []string,
) (Created, error) {
	b := o.board
	issue := Issue{
		Title: title, InScope: inScope, OutOfScope: outOfScope, Criteria: criteria, Agent: agent, Reviewers: reviewers,
		Description: *cmp.Or(description, new("")), Epic: *cmp.Or(epic, new("")), Author: o.caller.ID, Status: Open,
	}
	target, unusable := b.target(ctx)
	if err := ctx.Err(); err != nil {
		return Created{}, err
	}
	usage, err := b.change(func() (err error) {
		for _, profile := range append([]string{agent}, reviewers...) {
			if !slices.Contains(o.caller.Roster, profile) {
				return argument.OffRoster(profile, o.caller.Roster)
			}
		}
		if len(reviewers) == 0 && b.options.Settings.RequireReviewers {
			return errNoReviewers()
		}
		if err := b.check(issue); err != nil {
			return err
		}
		prefix := cmp.Or(issue.Epic, ungrouped)
		number, _ := b.numbers.Get(prefix)
		issue.ID = fmt.Sprintf("%s-%d", prefix, number+1)
		if issue.BlockedBy, err = b.graph().Check("", blockedBy); err != nil {
			return err
		}
		if most := b.options.Settings.MaxIssues; b.issues.Len() >= most {
			return errFull("issues", most)
		}
		if unusable != nil {
			b.tell(report{Issue{Title: title, Status: Failed}, notFiled(unusable)})
			return errUnusable(unusable)
		}
		b.numbers.Set(prefix, number+1)
		b.work.Set(issue.ID, work{Target: target})
		b.put(issue, "")
		return nil
	})
	return Created{issue.ID, usage}, err
}

// UpdateIssue changes the fields that are given. Making an issue open or done stops the agents that are at work on it.
func (o *Operations) UpdateIssue(_ context.Context, id string, title *string, description wire.Edit,
	inScope, outOfScope, criteria *string, status *Status, epic wire.Edit,
) error {
	if cmp.Or(title, inScope, outOfScope, criteria) == nil && status == nil && !description.Changes() && !epic.Changes() {
		return errNothingToUpdate()
	}
	return o.board.changeIssue(id, func(issue *Issue) error {
		issue.Title, issue.Criteria = *cmp.Or(title, &issue.Title), *cmp.Or(criteria, &issue.Criteria)
		issue.InScope, issue.OutOfScope = *cmp.Or(inScope, &issue.InScope), *cmp.Or(outOfScope, &issue.OutOfScope)
		issue.Description, issue.Epic = description.Apply(issue.Description), epic.Apply(issue.Epic)
		if err := o.board.check(*issue); err != nil || status == nil {
			return err
		}
		switch underWay := o.board.underWay(id); {
		case underWay && *status == InProgress:
			return nil
		case underWay && id == o.caller.Issue:
			return errOwnStatus(id)
		case underWay:
			o.board.stop(id)
		case *status != issue.Status:
			o.board.forgetNote(id)
		}
		issue.Status = *status
		return nil
	})
}

// SetIssueBlockedBy replaces an issue's blockers. A new one that is not done puts off an issue that is under way.
func (o *Operations) SetIssueBlockedBy(_ context.Context, id string, blockedBy []string) error {
	b := o.board
	return b.changeIssue(id, func(issue *Issue) (err error) {
		before := issue.BlockedBy
		if issue.BlockedBy, err = b.graph().Check(id, blockedBy); err != nil {
			return err
		}
		if b.underWay(id) && slices.ContainsFunc(b.pending(*issue), func(blocker string) bool { return !slices.Contains(before, blocker) }) {
			b.stop(id)
			issue.Status = Open
		}
		return nil
	})
}

// RemoveEpic removes an epic. Its issues stay, ungrouped.
func (o *Operations) RemoveEpic(_ context.Context, id string) (Usage, error) {
	b := o.board
	return b.change(func() error {
		if !b.epics.Delete(id) {
			return errNoEpic(id)
		}
		for _, issue := range b.issues.All() {
			if issue.Epic == id {
				issue.Epic = ""
				b.issues.Set(issue.ID, issue)
			}
		}
		return nil
	})
}

// RemoveIssue removes an issue and every edge to it, and stops its agents.
func (o *Operations) RemoveIssue(_ context.Context, id string) (Usage, error) {
	b := o.board
	return b.change(func() error {
		gone, ok := b.issues.Get(id)
		if !ok {
			return errNoIssue(id)
		}
		if b.underWay(id) {
			b.stop(id)
		}
		b.issues.Delete(id)
		gone.Status = Removed
		b.news = append(b.news, report{issue: gone})
		for _, issue := range b.issues.All() {
			var changed bool
			if issue.BlockedBy, changed = graph.Without(issue.BlockedBy, id); changed {
				b.issues.Set(issue.ID, issue)
			}
		}
		return nil
	})
}

// WaitForIssue has the agent sleep, once its turn has ended, until the issue is done or failed.
func (o *Operations) WaitForIssue(_ context.Context, id string) (string, error) {
	o.board.mu.Lock()
	defer o.board.mu.Unlock()
	if _, ok := o.board.issues.Get(id); !ok {
		return "", errNoIssue(id)
	}
	if id == o.caller.Issue {
		return "", errOwnIssue(id)
	}
	if !slices.Contains(o.Waits, id) {
		o.Waits = append(o.Waits, id)
	}
	return willWait(id), nil
}

func (b *Board) changeIssue(id string, edit func(*Issue) error) error {
	_, err := b.change(func() error {
		issue, ok := b.issues.Get(id)
		switch {
		case strings.TrimSpace(id) == "":
			return argument.Blank("id")
		case !ok:
			return errNoIssue(id)
		}
		if err := edit(&issue); err != nil {
			return err
		}
		b.put(issue, "")
		return nil
	})
	return err
}

func (b *Board) graph() graph.Graph {
	return graph.Graph{Noun: "issue", Blockers: func(id string) ([]string, bool) {
		issue, ok := b.issues.Get(id)
		return issue.BlockedBy, ok
	}}
}

func (b *Board) check(issue Issue) error {
	err := errors.Join(checkField("title", issue.Title, maxTitle), checkField("in-scope text", issue.InScope, maxField),
		checkField("out-of-scope text", issue.OutOfScope, maxField), checkField("completion criteria", issue.Criteria, maxField))
	if err == nil && len(issue.Description) > maxField {
		err = errTooLong("description", len(issue.Description), maxField)
	}
	if _, known := b.epics.Get(issue.Epic); err == nil && issue.Epic != "" && !known {
		err = errNoEpic(issue.Epic)
	}
	return err
}

func checkField(name, text string, most int) error {
	switch {
	case strings.TrimSpace(text) == "":
		return argument.Blank(name)
	case len(text) > most:
		return errTooLong(name, len(text), most)
	}
	return nil
}
