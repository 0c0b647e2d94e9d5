package terminal

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/display"
)

const (
	indent = "  "
	// maxRule is the width of a rule on a wide terminal, and anywhere else.
	maxRule = 80
)

// Run shows a run as its record grows. It is safe for concurrent use.
type Run struct {
	*Screen
	runs string
	// host is nil unless this is one task of a conversation. It takes what is printed, and draws the foot itself.
	host io.Writer

	mu sync.Mutex
	// agents are in the order of their first lines.
	agents []*agent
	byID   map[string]*agent
	// issues are in the order of filing, each as it last stood.
	issues []record.IssueState
	// readings holds what agents may be given to read, by message id.
	readings map[string]reading
	// current is the turn whose heading was printed last.
	current *turn
	// announcing says that the last thing printed was news, which more news follows without a gap.
	announcing bool
	status     foot
	// backlog is set while the person is being asked something, and holds what is to be printed afterwards.
	backlog *strings.Builder
	err     error
}

// agent is what the display remembers of one agent.
type agent struct {
	id      string
	surface record.AgentSurface
	// ended is empty while it is at work, and succeeding is set between a transition and the surface that follows it.
	ended      record.Status
	succeeding bool
	turn       *turn
	// held is what has yet to be printed of heldTurn.
	held     string
	heldTurn *turn
	activity activity
	draft    draft
	// summing is what the request for a summary took, while there is one.
	summing *record.Usage
}

// Watch starts the display of a run that is kept in the folder runs, or else in the usual one. Close it when the run has ended.
func (s *Screen) Watch(runs string) *Run {
	usual, _ := installed.State(installed.Runs) // without it, a run that needs it does not start
	r := &Run{Screen: s, runs: cmp.Or(runs, usual), byID: map[string]*agent{}, readings: map[string]reading{}}
	if s.coloured && s.width() > 0 {
		r.animate()
	}
	return r
}

// Line shows a line of the record. Its error is the first failure to print, after which nothing more is printed.
func (r *Run) Line(data []byte) error {
	line, err := record.Decode(data)
	r.mu.Lock()
	defer r.mu.Unlock()
	if err != nil {
		r.print(r.block("", r.warn, "A line of the record cannot be shown: "+err.Error()))
	} else if display.IsAgent(line.Agent) {
		r.showAgent(line.Agent, line.Event)
	} else {
		r.showOther(line.Event)
	}
	return r.err
}

func (r *Run) agent(id string) *agent {
	a := r.byID[id]
	if a == nil {
		a = &agent{id: id, turn: &turn{}}
		r.agents, r.byID[id] = append(r.agents, a), a
	}
	return a
}

func (r *Run) showAgent(id string, event record.Event) {
	// A fork's state is written before it starts, and it may never start.
	if _, isState := event.(record.State); !isState {
		a := r.agent(id)
		a.follow(event)
		a.draft.follow(event)
		r.show(a, event)
	}
}

func (r *Run) showOther(event record.Event) {
	switch event := event.(type) {
	case record.IssueState:
		r.issueChanged(event)
	case record.Warning:
		r.announce(r.block("", r.warn, "Warning: "+event.Message))
	}
}

func (r *Run) show(a *agent, event record.Event) {
	switch event := event.(type) {
	case record.SessionStarted:
		r.introduce(r.header("Run", event))
	case record.FollowUp:
		r.introduce(r.fact("follow-up", shorten(event.Text)))
	case record.SessionResumed:
		if r.host != nil {
			return
		}
		r.print(r.header("Resumed", record.SessionStarted(event)))
		if err := r.recall(event.Run); err != nil {
			r.print(r.block(indent, r.warn, "The earlier agents cannot be shown: "+err.Error()))
		}
	case record.AgentSurface:
		r.started(a, event)
	case record.AgentTransition:
		r.succeeded(a, event)
	case record.AgentEnded:
		r.ended(a, event)
	case record.ContextMessage:
		if event.Role == model.User {
			r.readings[event.ID] = newReading(event.Message)
		} else if event.Role == model.Receipt && len(a.surface.Tools) > 0 {
			r.readings[event.ID] = newAnswer(event.Message)
		}
	case record.Warning:
		if r.crowded() && (a.turn.number == 0 || a.turn.over) {
			r.announce(r.block("", r.warn, r.name(a, "Warning: "+event.Message)))
		} else {
			r.say(a, r.block(indent, r.warn, "Warning: "+event.Message))
		}
	case record.SessionSummary:
		r.stopAll(a, event.Status)
		if r.host != nil {
			r.print(r.handBack(event))
		} else {
			r.print(r.summary(event))
		}
	default:
		r.showTurn(a, event)
	}
}

// introduce prints what a person in a conversation knows already.
func (r *Run) introduce(text string) {
	if r.host == nil {
		r.print(text)
	}
}

func (r *Run) header(verb string, start record.SessionStarted) string {
	return r.strong.Render(verb+" "+oneLine(start.Run)) + "\n" +
		r.fact("task", shorten(strings.TrimSpace(start.Task))) +
		r.fact("workspace", start.Workspace) +
		r.fact("folder", filepath.Join(r.runs, start.Run))
}

// fact is a row of the header. It is left for the terminal to wrap, so that a path can be copied.
func (r *Run) fact(name, value string) string {
	label := fmt.Sprintf("%s%-10s ", indent, name)
	return r.faint.Render(label) + strings.Join(linesOf(value), "\n"+strings.Repeat(" ", len(label))) + "\n"
}

// say prints a part of an agent's turn. Among several agents it holds it, so that each turn is printed whole.
func (r *Run) say(a *agent, text string) {
	if a.heldTurn != a.turn {
		r.release(a)
	}
	if a.held, a.heldTurn = a.held+text, a.turn; !r.crowded() {
		r.release(a)
	}
}

// release prints what is held of a turn, under a heading unless the last thing printed was of the same turn.
func (r *Run) release(a *agent) {
	text, t := a.held, a.heldTurn
	if a.held = ""; text == "" {
		return
	}
	if t != r.current && t.number > 0 {
		title := r.name(a, fmt.Sprintf("Turn %d", t.number))
		if t.headed {
			title += ", continued"
		}
		text = r.rule(r.strong.Render(title)) + strings.TrimPrefix(text, "\n")
		t.headed = true
	}
	r.current = t
	r.print(text)
}

// name says whose something is, once a run has several agents.
func (r *Run) name(a *agent, what string) string {
	if r.crowded() {
		return joined(oneLine(a.id), what)
	}
	return what
}

func (r *Run) rule(title string) string {
	rest := min(cmp.Or(r.width(), maxRule), maxRule) - ansi.StringWidth("── "+title+" ")
	return "\n" + r.faint.Render("──") + " " + title + " " + r.faint.Render(strings.Repeat("─", max(rest, 0))) + "\n"
}

// print writes text in place of the foot. A tree is drawn again in the same write, or it would flicker.
func (r *Run) print(text string) {
	r.announcing = false
	r.write(text, r.crowded())
}
