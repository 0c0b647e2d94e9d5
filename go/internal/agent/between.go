package agent

import (
	"cmp"
	"context"

	"example.com/gg/internal/executor/lib"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sdk/board"
	"example.com/gg/internal/sdk/delegation"
	"example.com/gg/internal/sdk/views"
	"example.com/gg/internal/sdk/window"
)

// between does what the last turn put off, and delivers what has come for the next. Each step can be taken again after a crash.
func (a *agent) between(ctx context.Context) error {
	if err := a.delegation.StartForks(a.seedFork); err != nil {
		return err
	}
	if next := a.delegation.TakeSuccession(); next != nil {
		return a.succeed(*next)
	}
	if err := a.sleepOnIssues(ctx); err != nil {
		return err
	}
	if err := a.catchUp(); err != nil {
		return err
	}
	// Other agents may have changed the board or a shared store.
	a.Window.Pin(a.progress.Turns, a.pins())
	for _, message := range a.run.tree.Inbox(a.id, a.progress.Read) {
		a.Window.Say(window.Task, a.progress.Turns, taskHeading, message)
		if a.progress.Read++; a.id == rootID {
			a.emit(record.FollowUp{Turn: a.progress.Turns + 1, Text: message})
		}
	}
	return a.journal.Commit()
}

// seedFork gives a fork a copy of this agent's state, less its loaded code and all that it has put off.
func (a *agent) seedFork(fork delegation.Member) error {
	j := a.run.record.Journal(fork.ID)
	j.Adopt(a.journal, progressName, lib.JournalName, delegation.JournalName, board.JournalName)
	var start progress
	j.Bind(progressName, &start)
	// Its turns are numbered on from this agent's, as the copied window's are.
	start = progress{
		Turns: a.progress.Turns, Inherited: a.progress.Turns, Profile: cmp.Or(a.progress.Profile, a.member.Profile), State: a.progress.State,
	}
	if own := a.run.storeOf(fork, fork.Profile); own != a.profile.store {
		if err := a.run.openStore(own).CopyFrom(a.run.openStore(a.profile.store)); err != nil {
			return err
		}
	}
	return j.Commit()
}

// succeed makes the agent another profile, with the same conversation.
func (a *agent) succeed(next delegation.Succession) error {
	p := &a.progress
	event := record.AgentTransition{From: a.profile.name, FromState: a.profile.state}
	if next.State != "" {
		p.State = next.State
	} else {
		p.Profile, p.State = next.Profile, ""
	}
	successor := a.run.profileOf(a.member, *p)
	event.To, event.ToState = successor.name, successor.state
	if successor.Sandbox.Language != a.profile.Sandbox.Language || !successor.Sandbox.Grants.Allows("views.open_docs_view") {
		for _, key := range a.Box.Views().Labels(views.KindDocs) {
			a.Box.Views().Remove(views.KindDocs, key)
		}
		a.Window.Show(p.Turns)
	}
	a.Window.Say(window.Notice, p.Turns, noticeHeading, succeeded(event, successor))
	if next.Message != "" {
		a.Window.Say(window.Task, p.Turns, taskHeading, next.Message)
	}
	p.Debt = nil
	a.journal.Drop(lib.JournalName)
	if err := a.journal.Commit(); err != nil {
		return err
	}
	a.emit(event)
	if lasting := a.lasting(); lasting != nil {
		return cmp.Or(lasting.Close(), errSucceeded)
	}
	return errSucceeded
}

func (a *agent) sleepOnIssues(ctx context.Context) error {
	asleep, wake := context.WithCancel(a.run.awake)
	defer wake()
	defer context.AfterFunc(ctx, wake)()
	for len(a.board.Waits) > 0 {
		var notice string
		var err error
		a.run.tree.Idle(a.id, func() { notice, err = a.run.board.Wait(asleep, a.member.Issue, a.board.Waits[0]) })
		if err != nil {
			return ctx.Err() // if that is nil, a ceiling has stopped the run, and this agent is about to meet it
		}
		a.Window.Say(window.Notice, a.progress.Turns, noticeHeading, notice)
		a.board.Waits = a.board.Waits[1:]
		if err := a.journal.Commit(); err != nil {
			return err
		}
	}
	return nil
}
