package terminal

import (
	"cmp"
	"slices"

	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/display"
)

// stillSign stands for the spinner in a line that is not redrawn.
const stillSign = "●"

// crowded reports whether there is more to the run than one agent.
func (r *Run) crowded() bool { return len(r.agents) > 1 || len(r.issues) > 0 }

func profileName(profile, state string) string { return oneLine(display.Profile(profile, state)) }

// announce prints news that belongs to no turn.
func (r *Run) announce(text string) {
	if !r.announcing {
		text = "\n" + text
	}
	r.print(text)
	r.current, r.announcing = nil, true
}

// started shows an agent's surface. Here and below, what the live tree shows is not also announced.
func (r *Run) started(a *agent, event record.AgentSurface) {
	succession := a.succeeding
	a.surface, a.ended, a.succeeding = event, "", false
	switch {
	case !r.crowded():
		r.introduce(r.fact("agent", joined(a.id, speaks(event), event.Model)))
	case !succession && !r.footed():
		text := stillSign + " " + oneLine(a.id) + " started"
		if event.Parent != "" {
			text += " under " + oneLine(event.Parent)
		}
		r.announce(joined(text, profileName(event.Profile, event.State), speaks(event), oneLine(event.Model)) + "\n")
	}
}

func (r *Run) succeeded(a *agent, event record.AgentTransition) {
	a.succeeding = true
	r.release(a)
	r.announce(r.heading.Render("→") + " " + r.strong.Render(oneLine(a.id)) + " goes on as " + profileName(event.To, event.ToState) +
		r.faint.Render(separator+"was "+profileName(event.From, event.FromState)) + "\n")
}

func (r *Run) ended(a *agent, event record.AgentEnded) {
	a.ended = event.Status
	r.release(a)
	if r.crowded() && (event.Status != record.Completed && event.Status != record.Replied || !r.footed()) {
		r.announce(r.agentRow(a, stillSign) + "\n" + r.block(indent, r.plain, shorten(event.Summary)) + r.block(indent, r.warn, event.Error))
	}
}

func (r *Run) issueChanged(event record.IssueState) {
	r.noteIssue(event)
	if event.Note != "" || !r.footed() {
		r.announce(r.issueRow(event, stillSign) + "\n" + r.block(indent, r.plain, event.Note))
	}
}

func (r *Run) noteIssue(event record.IssueState) {
	if i := slices.IndexFunc(r.issues, func(issue record.IssueState) bool { return issue.ID == event.ID }); i >= 0 {
		r.issues[i] = event
	} else {
		r.issues = append(r.issues, event)
	}
}

// stopAll ends the agents that the run's end has cut short. The root ends as the run did.
func (r *Run) stopAll(root *agent, status record.Status) {
	r.status.over, root.ended = true, cmp.Or(root.ended, status)
	for _, a := range r.agents {
		r.release(a)
		a.ended = cmp.Or(a.ended, stopped)
	}
}

// recall reads the agents and issues of a resumed run from its record, since those that have ended say no more.
func (r *Run) recall(run string) error {
	return record.Read(r.runs, run, func(line record.Line) {
		switch event := line.Event.(type) {
		case record.AgentSurface:
			a := r.agent(line.Agent)
			a.surface, a.ended = event, ""
		case record.TurnOutcome:
			r.agent(line.Agent).turn = &turn{number: event.Turns, over: true}
		case record.AgentEnded:
			r.agent(line.Agent).ended = event.Status
		case record.IssueState:
			r.noteIssue(event)
		}
	})
}
