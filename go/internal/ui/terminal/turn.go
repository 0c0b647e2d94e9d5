package terminal

import (
	"fmt"
	"slices"
	"strings"

	"example.com/gg/internal/record"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/ui/display"
)

const (
	// maxCommands is how many of a turn's commands are listed, and maxCommand how many characters of each.
	maxCommands = 10
	maxCommand  = 100
)

// turn is what the display has gathered of a turn. After a resume it may lack the start.
type turn struct {
	number int
	// headed is set once its heading has been printed, and over once it has had its outcome.
	headed, over bool
	// sleeps says that it has asked to wait for an issue.
	sleeps   bool
	programs []string
	// plain are its calls of plain tools.
	plain []record.Call
	// failures are the programs whose errors have yet to be shown.
	failures        []record.CodeExecution
	calls, commands int
	usage           *record.Usage
	timing          record.TurnTiming
}

func (a *agent) enter(number int) *turn {
	if a.turn.number != number {
		a.turn = &turn{number: number}
	}
	return a.turn
}

func (r *Run) showTurn(a *agent, event record.Event) {
	if r.showCompaction(a, event) {
		return
	}
	switch event := event.(type) {
	case record.Prompt:
		a.enter(event.Turn)
	case record.ModelRetry:
		text := fmt.Sprintf("Attempt %d failed, and the next is in %s: %s", event.Attempt, display.Duration(event.DelayMs), event.Cause)
		r.say(a, r.block(indent, r.warn, text))
	case record.Usage:
		a.enter(event.Turn).usage = &event
	case record.Reply:
		a.enter(event.Turn).plain = event.Calls
		if a.turn.programs = event.Programs; event.Turn > 0 {
			r.say(a, r.reply(a.surface.Language, event))
		}
	case record.ProgramStarted:
		a.enter(event.Turn)
	case record.Shell:
		if a.turn.commands++; a.turn.commands == 1 {
			r.say(a, "\n"+r.command(event))
		} else if a.turn.commands <= maxCommands {
			r.say(a, r.command(event))
		}
	case record.CodeExecution:
		r.executed(a, event)
	case record.CallResult:
		r.answered(a, event)
	case record.Results:
		if a.enter(event.Turn); event.Turn > 0 {
			r.say(a, r.results(a, event.Messages))
		} else if !r.crowded() && len(a.surface.Tools) > 0 {
			r.introduce(r.fact("opening", "gg's own call showed the workspace's tree"))
		} else if !r.crowded() {
			r.introduce(r.fact("opening", "gg's own program opened "+display.Count(len(event.Messages), "view")))
		}
	case record.FilesChanged:
		a.enter(event.Turn)
		r.say(a, "\n"+r.changes(event.Files, event.More, maxTurnChanged))
	case record.TurnTiming:
		a.enter(event.Turn).timing = event
	case record.TurnOutcome:
		r.say(a, r.outcome(a.enter(event.Turns), event))
		a.turn.over = true
		r.release(a)
	}
}

func (r *Run) reply(languageID string, reply record.Reply) string {
	prose := display.Prose(reply)
	if r.host == nil || len(reply.Programs) > 0 { // otherwise it may be the whole answer
		prose = shortenTo(prose, maxListing, maxProse)
	}
	parts := []string{
		r.block(indent, r.faint.Italic(true), shorten(strings.TrimSpace(reply.Reasoning))),
		r.block(indent, r.plain, prose),
	}
	for _, program := range reply.Programs {
		parts = append(parts, r.listing(languageID, program))
	}
	if len(reply.Healing) > 0 {
		parts = append(parts, r.block(indent, r.faint, "Healed by "+strings.Join(reply.Healing, ", ")))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

func (r *Run) command(event record.Shell) string {
	ending := r.warn.Render("killed")
	if code := event.ExitCode; code != nil && *code == 0 {
		ending = r.good.Render("exit 0")
	} else if code != nil {
		ending = r.warn.Render(fmt.Sprintf("exit %d", *code))
	}
	return indent + r.strong.Render("$ "+oneLine(excerpt.Line(event.Command, maxCommand))) + "  " +
		ending + r.faint.Render(separator+display.Duration(event.DurationMs)) + "\n"
}

func (r *Run) executed(a *agent, event record.CodeExecution) {
	t := a.enter(event.Turn)
	t.calls += event.APICalls
	if !event.OK {
		t.failures = append(t.failures, event)
	}
	if t.commands > maxCommands {
		r.say(a, r.block(indent, r.faint, "["+display.Count(t.commands-maxCommands, "more command")+"]"))
	}
	t.commands = 0
	if event.Source != "" {
		r.say(a, "\n"+r.block(indent, r.faint, "Rerun as")+r.listing(a.surface.Language, event.Source))
	}
	if len(event.Logs) > 0 {
		r.say(a, r.panel(r.faint, printedHeading(event.LogsSuppressed), shorten(strings.Join(event.Logs, "\n"))))
	}
}

// answered shows a call of a plain tool, with its result.
func (r *Run) answered(a *agent, event record.CallResult) {
	if event.Turn == 0 {
		return
	}
	t, heading, style := a.enter(event.Turn), event.Name, r.heading
	t.calls, t.commands = t.calls+1, 0
	if event.Index >= 0 && event.Index < len(t.plain) {
		heading += " " + strings.Join(strings.Fields(excerpt.Head(t.plain[event.Index].Arguments, maxProse)), " ")
	}
	if !event.OK {
		style = r.bad
	}
	r.say(a, r.panel(style, excerpt.Line(heading, maxViewLine), r.readings[event.Message].body))
}

// speaks is what an agent's model writes.
func speaks(surface record.AgentSurface) string {
	if len(surface.Tools) > 0 {
		return "plain tools"
	}
	return oneLine(surface.Language)
}

// outcome is a turn's last line: how it came out, and what it took.
func (r *Run) outcome(t *turn, event record.TurnOutcome) string {
	text := "\n"
	if event.Message != "" {
		text += r.block(indent, r.warn, event.Message)
	}
	verdict := r.good.Render("✓ ok")
	if event.CutOff {
		verdict = r.warn.Render("■ cut off")
	}
	switch event.Outcome {
	case string(record.GaveUp):
		verdict = r.bad.Render("✗ gave up")
	case string(record.Replied):
		verdict = r.good.Render("✓ replied")
	case "finished":
		verdict = r.good.Render("✓ finished")
	case "error", "fatal":
		verdict = r.bad.Render(strings.TrimSpace("✗ " + oneLine(event.ErrorType)))
	}
	var figures []string
	for _, phase := range []struct {
		name string
		ms   float64
	}{{"model", t.timing.ModelMs}, {"compile", t.timing.CompileMs}, {"run", t.timing.RunMs}} {
		if phase.ms >= 0.05 {
			figures = append(figures, phase.name+" "+display.Duration(phase.ms))
		}
	}
	if t.calls > 0 {
		figures = append(figures, display.Count(t.calls, "call"))
	}
	if t.usage != nil {
		figures = append(figures, display.Tokens(t.usage.Usage), display.Cost(t.usage.Cost))
	}
	return text + r.figures(verdict, figures)
}
