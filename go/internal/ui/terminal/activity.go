package terminal

import (
	"fmt"
	"time"

	"example.com/gg/internal/record"
)

const (
	shellOperation   = "shell.shell"
	waitForSubagents = "delegation.wait_for_subagents"
	waitForIssue     = "board.wait_for_issue"
	runningProgram   = "running the program"
	makingCalls      = "making the calls"
)

// The states of an agent, beside the statuses that it can end with. One is stopped if the run ended before it did.
const (
	starting = "starting"
	thinking = "thinking"
	running  = "running"
	waiting  = "waiting"
	stopped  = "stopped"
)

// activity is what an agent is busy with. It is zero for one that is idle.
type activity struct {
	// doing is for the status line, and state and detail for the tree.
	doing, state, detail string
	since                time.Time
	received             int
	// programSince outlasts the calls of a program.
	programSince time.Time
}

func (a activity) elapsed() string { return fmt.Sprintf("%.1f s", time.Since(a.since).Seconds()) }

// follow works out from an agent's last event what it is busy with.
func (a *agent) follow(event record.Event) {
	now := time.Now()
	begin := func(state, doing, detail string) {
		a.activity = activity{state: state, doing: doing, detail: detail, since: now, programSince: a.activity.programSince}
	}
	preparing, working := "preparing the program", runningProgram
	if len(a.surface.Tools) > 0 {
		preparing, working = makingCalls, makingCalls
	}
	switch event := event.(type) {
	case record.SessionStarted, record.SessionResumed, record.AgentSurface:
		begin(starting, starting, "")
	case record.Prompt:
		if begin(thinking, "waiting for the model", ""); event.Compaction {
			begin(thinking, "waiting for a summary", "compacting")
		}
	case record.ModelRetry:
		attempt := fmt.Sprintf("attempt %d", event.Attempt+1)
		begin(thinking, "waiting for the model, "+attempt, attempt)
	case record.Reply, record.CodeExecution:
		a.activity.programSince = now
		begin(running, preparing, "")
	case record.ProgramStarted:
		a.activity.programSince = now
		begin(running, runningProgram, "")
	case record.APIBegin:
		if event.ID == shellOperation {
			begin(running, "running "+oneLine(event.Args), oneLine(event.Args))
		}
	case record.APICall:
		switch event.ID {
		case shellOperation:
			begin(running, "running "+oneLine(event.Args), oneLine(event.Args))
		case waitForSubagents:
			begin(waiting, "waiting for subagents", "for subagents")
		}
	case record.APIResult:
		begin(running, working, "")
		a.activity.since = a.activity.programSince
		a.turn.sleeps = a.turn.sleeps || event.ID == waitForIssue && event.Code == ""
	case record.TurnOutcome:
		if a.activity = (activity{}); a.turn.sleeps {
			begin(waiting, "waiting for an issue", "for an issue")
		}
	case record.LimitExceeded, record.AgentEnded, record.SessionSummary:
		a.activity = activity{}
	}
}
