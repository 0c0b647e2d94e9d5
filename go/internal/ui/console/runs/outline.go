package runs

import (
	"cmp"
	"maps"

	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/display"
)

const (
	rootID = "root"
	// maxCalls is how many operations of one program are listed. Past that, as many again of those that fail are.
	maxCalls = 100
	// maxGiven is how many of the messages that came between two turns are shown, and maxWarnings how many of the board's.
	maxGiven    = 30
	maxWarnings = 100
)

// The states of an agent or a turn, beside those that it can end with.
const (
	thinking   = "thinking"
	running    = "running"
	waiting    = "waiting"
	stopped    = "stopped"
	unfinished = "unfinished"
	cutOff     = "cut off"
)

// outline says where in a record each turn's lines are. It holds none of their text, which is read for one page at a time.
type outline struct {
	*facts
	agents   map[string]*agent
	messages map[string]message
	// seeded holds the owners of state. An agent that has some before it starts is a fork.
	seeded map[string]bool
	// issues are in the order of filing, each as it last stood.
	issues   []record.IssueState
	issueAt  map[string]int
	warnings []string
}

type message struct {
	at   record.Span
	role model.Role
}

type agent struct {
	// prompted are the ids of its last request's messages.
	prompted []string
	id       string
	surface  record.AgentSurface
	fork     bool
	// followedUp says that it has had a follow-up, which only the root can.
	followedUp bool
	// was is the profile that it last succeeded.
	was string
	// order is its place among the agents' first lines, and turns counts those of its own that have ended.
	order, turns int
	ended        record.Status
	doing        string
	entries      []*entry
	// turn is the latest turn, and compaction one that is under way.
	turn, compaction *entry
	// window counts the messages that the model is known to have, by id.
	window map[string]int
}

type kind string

const (
	turnKind       kind = "turn"
	compactionKind kind = "compaction"
	noteKind       kind = "note"
)

// entry is one thing in an agent's history.
type entry struct {
	kind     kind
	number   int
	language string
	// followedUp is its agent's, as the entry began.
	followedUp bool
	lines      []record.Span
	// given are the ids of the messages that the model had not met before this turn's request.
	given []string
	// outcome is empty until a turn has ended. cut says that its process stopped, and again that it was then begun anew.
	outcome    string
	cut, again bool
	// inProgram says that one of its programs has started and not ended.
	inProgram bool
	// changed is the offset that follows its last line.
	changed int64

	// calls counts the operations of the program in hand, and call holds the lines of one that is past maxCalls.
	calls, lateFailures int
	call                []record.Span
}

func newOutline() *outline {
	return &outline{
		facts: newFacts(), agents: map[string]*agent{}, messages: map[string]message{},
		seeded: map[string]bool{}, issueAt: map[string]int{},
	}
}

func (o *outline) add(line record.Line) {
	o.facts.add(line)
	id := cmp.Or(line.Agent, rootID)
	switch event := line.Event.(type) {
	case nil, record.SessionSummary:
	case record.State:
		o.seeded[id] = true
	case record.ContextMessage:
		o.messages[event.ID] = message{line.Span, event.Role}
	case record.IssueState:
		if _, filed := o.issueAt[event.ID]; !filed {
			o.issueAt[event.ID], o.issues = len(o.issues), append(o.issues, event)
		}
		o.issues[o.issueAt[event.ID]] = event
	case record.SessionResumed:
		for _, a := range o.agents {
			a.cutShort(line)
		}
		o.agent(id).note(line)
	default:
		if display.IsAgent(id) {
			o.follow(o.agent(id), line)
		} else if warning, ok := event.(record.Warning); ok && len(o.warnings) < maxWarnings {
			o.warnings = append(o.warnings, warning.Message)
		}
	}
}

func (o *outline) agent(id string) *agent {
	if o.agents[id] == nil {
		o.agents[id] = &agent{id: id, order: len(o.agents), fork: id != rootID && o.seeded[id], doing: waiting, window: map[string]int{}}
	}
	return o.agents[id]
}

func (o *outline) follow(a *agent, line record.Line) {
	switch event := line.Event.(type) {
	case record.AgentSurface:
		if parent := o.agents[event.Parent]; a.fork && a.turn == nil && parent != nil {
			a.window = maps.Clone(parent.window)
		}
		a.surface, a.ended = event, ""
	case record.AgentEnded:
		a.ended = event.Status
		a.note(line)
	case record.AgentTransition:
		a.was = display.Profile(event.From, event.FromState)
		a.note(line)
	case record.FollowUp:
		a.followedUp = true
		a.note(line)
	case record.LimitExceeded:
		a.note(line)
	case record.Warning:
		if t := a.turn; t != nil && t.number > 0 && t.outcome == "" && !t.cut {
			t.keep(line)
		} else {
			a.note(line)
		}
	case record.Prompt:
		o.asked(a, event, line)
	case record.Usage:
		a.answered(event.Turn).keep(line)
	case record.ModelRetry:
		a.answered(event.Turn).keep(line)
	case record.Reply:
		if a.answered(event.Turn).keep(line); event.Turn > 0 && !event.Compaction {
			a.doing = running
		}
	case record.Compaction:
		a.summing().keep(line)
		a.compaction = nil
	case record.ResponseRejected:
		a.enter(event.Turn).keep(line)
	case record.TurnTiming:
		a.enter(event.Turn).keep(line)
	case record.FilesChanged:
		a.enter(event.Turn).keep(line)
	case record.APICall, record.APIResult, record.Shell:
		a.enter(a.number()).operation(line)
	case record.ProgramStarted:
		a.enter(event.Turn).inProgram = true
	case record.CodeExecution, record.CallResult:
		t := a.enter(a.number())
		t.calls, t.lateFailures, t.inProgram = 0, 0, false
		t.keep(line)
	case record.Results:
		t := a.enter(event.Turn)
		for _, id := range event.Messages {
			a.window[id]++
		}
		if t.keep(line); event.Turn == 0 {
			t.outcome = "ok"
		}
	case record.TurnOutcome:
		t := a.enter(event.Turns)
		a.turns++
		a.doing, t.outcome = waiting, cmp.Or(event.ErrorType, event.Outcome, "ok")
		if t.keep(line); t.outcome == "progressed" && (event.CutOff || t.inProgram) {
			t.outcome = cutOff
		} else if t.outcome == "progressed" {
			t.outcome = "ok"
		}
	}
}

// asked starts a turn or a compaction. What a request holds that the last one did not was given between the two.
func (o *outline) asked(a *agent, prompt record.Prompt, line record.Line) {
	a.doing, a.prompted = thinking, prompt.After(a.prompted)
	if prompt.Compaction {
		a.summing().changed = line.Span.End()
		return
	}
	again := a.turn != nil && a.turn.number == prompt.Turn && (a.turn.cut || a.turn.outcome != "")
	if a.compaction = nil; again {
		a.turn = nil
	}
	t, window := a.enter(prompt.Turn), make(map[string]int, len(a.prompted))
	t.again, t.changed = t.again || again, line.Span.End()
	for _, id := range a.prompted {
		role := o.messages[id].role
		if window[id]++; window[id] > a.window[id] && (role == model.User || role == model.System) && len(t.given) < maxGiven {
			t.given = append(t.given, id)
		}
	}
	a.window = window
}

func (a *agent) begin(k kind, number int) *entry {
	e := &entry{kind: k, number: number, language: a.language(), followedUp: a.followedUp}
	a.entries = append(a.entries, e)
	return e
}

func (a *agent) language() string {
	if len(a.surface.Tools) > 0 {
		return control
	}
	return a.surface.Language
}

func (a *agent) note(line record.Line) { a.begin(noteKind, 0).keep(line) }

// number is that of the latest turn.
func (a *agent) number() int {
	if a.turn == nil {
		return 0
	}
	return a.turn.number
}

func (a *agent) enter(number int) *entry {
	if a.turn == nil || a.turn.number != number {
		a.turn = a.begin(turnKind, number)
	}
	return a.turn
}

func (a *agent) summing() *entry {
	if a.compaction == nil {
		a.compaction = a.begin(compactionKind, 0)
	}
	return a.compaction
}

// answered is the entry whose request is being answered.
func (a *agent) answered(number int) *entry {
	if a.compaction != nil {
		return a.compaction
	}
	return a.enter(number)
}

// cutShort notes that the agent's process has gone.
func (a *agent) cutShort(line record.Line) {
	a.doing, a.compaction = waiting, nil
	if t := a.turn; t != nil && t.outcome == "" {
		t.cut, t.changed = true, line.Span.End()
	}
}

func (e *entry) keep(line record.Line) {
	e.lines, e.changed = append(e.lines, line.Span), line.Span.End()
}

// operation keeps a line of an operation, unless its program has made too many for a page.
func (e *entry) operation(line record.Line) {
	if _, begins := line.Event.(record.APICall); begins {
		e.calls, e.call = e.calls+1, e.call[:0]
	}
	if e.calls <= maxCalls {
		e.keep(line)
		return
	}
	e.call = append(e.call, line.Span)
	if result, ok := line.Event.(record.APIResult); ok && result.Code != "" && e.lateFailures < maxCalls {
		e.lateFailures++
		e.lines, e.changed = append(e.lines, e.call...), line.Span.End()
	}
}
