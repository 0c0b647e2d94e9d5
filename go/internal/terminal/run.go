package terminal

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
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

	mu sync.Mutex
	// agents are in the order of their first lines.
	agents []*agent
	// readings holds what agents may be given to read, by message id.
	readings map[string]reading
	// current is the turn whose heading was printed last.
	current *turn
	status  statusLine
	err     error
}

// agent is what the display remembers of one agent.
type agent struct {
	id, language string
	turn         *turn
	activity     activity
	// summing is what the request for a summary took, while there is one.
	summing *record.Usage
}

// Watch starts the display of a run that is kept in the folder runs. Close it when the run has ended.
func (s *Screen) Watch(runs string) *Run {
	r := &Run{Screen: s, runs: runs, readings: map[string]reading{}}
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
	} else {
		a := r.agent(line.Agent)
		r.show(a, line.Event)
		a.follow(line.Event)
	}
	return r.err
}

func (r *Run) agent(id string) *agent {
	for _, a := range r.agents {
		if a.id == id {
			return a
		}
	}
	a := &agent{id: id, turn: &turn{}}
	r.agents = append(r.agents, a)
	return a
}

func (r *Run) show(a *agent, event record.Event) {
	switch event := event.(type) {
	case record.SessionStarted:
		r.print(r.header("Run", event))
	case record.SessionResumed:
		r.print(r.header("Resumed", record.SessionStarted(event)))
	case record.AgentSurface:
		a.language = event.Language
		r.print(r.fact("agent", joined(a.id, event.Language, event.Model)))
	case record.ContextMessage:
		if event.Role == model.User {
			r.readings[event.ID] = newReading(event.Message)
		}
	case record.Warning:
		r.say(a, r.block(indent, r.warn, "Warning: "+event.Message))
	case record.SessionSummary:
		r.print(r.summary(event))
	default:
		r.showTurn(a, event)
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

// say prints a part of an agent's turn, under a heading unless the last thing printed was of the same turn.
func (r *Run) say(a *agent, text string) {
	if text == "" {
		return
	}
	if a.turn != r.current && a.turn.number > 0 {
		title := r.name(a, fmt.Sprintf("Turn %d", a.turn.number))
		if a.turn.headed {
			title += ", continued"
		}
		text = r.rule(r.strong.Render(title)) + strings.TrimPrefix(text, "\n")
		a.turn.headed = true
	}
	r.current = a.turn
	r.print(text)
}

// name says whose something is, once a run has several agents.
func (r *Run) name(a *agent, what string) string {
	if len(r.agents) > 1 {
		return joined(oneLine(a.id), what)
	}
	return what
}

func (r *Run) rule(title string) string {
	rest := min(cmp.Or(r.width(), maxRule), maxRule) - ansi.StringWidth("── "+title+" ")
	return "\n" + r.faint.Render("──") + " " + title + " " + r.faint.Render(strings.Repeat("─", max(rest, 0))) + "\n"
}

// print writes text in place of the status line.
func (r *Run) print(text string) {
	if r.status.shown {
		text, r.status.shown = "\r"+ansi.EraseLineRight+text, false
	}
	if r.err == nil && text != "" {
		_, r.err = io.WriteString(r.out, text)
	}
}
