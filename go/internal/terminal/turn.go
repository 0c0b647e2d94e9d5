package terminal

import (
	"fmt"
	"slices"
	"strings"

	"example.com/gg/internal/excerpt"
	"example.com/gg/internal/record"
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
		text := fmt.Sprintf("Attempt %d failed, and the next is in %s: %s", event.Attempt, duration(event.DelayMs), event.Cause)
		r.say(a, r.block(indent, r.warn, text))
	case record.Usage:
		a.enter(event.Turn).usage = &event
	case record.Reply:
		if a.enter(event.Turn).programs = event.Programs; event.Turn > 0 {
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
	case record.Results:
		if a.enter(event.Turn); event.Turn > 0 {
			r.say(a, r.results(a, event.Messages))
		} else if !r.crowded() {
			r.print(r.fact("opening", "gg's own program opened "+count(len(event.Messages), "view")))
		}
	case record.TurnTiming:
		a.enter(event.Turn).timing = event
	case record.TurnOutcome:
		r.say(a, r.outcome(a.enter(event.Turns), event))
		a.turn.over = true
		r.release(a)
	}
}

func (r *Run) reply(languageID string, reply record.Reply) string {
	parts := []string{
		r.block(indent, r.faint.Italic(true), shorten(strings.TrimSpace(reply.Reasoning))),
		r.block(indent, r.plain, shortenTo(prose(reply), maxListing, maxProse)),
	}
	for _, program := range reply.Programs {
		parts = append(parts, r.listing(languageID, program))
	}
	if len(reply.Healing) > 0 {
		parts = append(parts, r.block(indent, r.faint, "Healed by "+strings.Join(reply.Healing, ", ")))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

// prose is what a reply says beside its programs. A plain-text reply holds its program, which is not shown twice.
func prose(reply record.Reply) string {
	if len(reply.Programs) != 1 || len(reply.Healing) == 0 && reply.Text != reply.Programs[0] {
		return strings.TrimSpace(reply.Text)
	}
	lines := linesOf(strings.Replace(reply.Text, strings.TrimSpace(reply.Programs[0]), "", 1))
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool {
		line = strings.TrimSpace(line)
		return line == "" || strings.HasPrefix(line, "```")
	}), "\n")
}

func (r *Run) command(event record.Shell) string {
	ending := r.warn.Render("killed")
	if code := event.ExitCode; code != nil && *code == 0 {
		ending = r.good.Render("exit 0")
	} else if code != nil {
		ending = r.warn.Render(fmt.Sprintf("exit %d", *code))
	}
	return indent + r.strong.Render("$ "+oneLine(excerpt.Line(event.Command, maxCommand))) + "  " +
		ending + r.faint.Render(separator+duration(event.DurationMs)) + "\n"
}

func (r *Run) executed(a *agent, event record.CodeExecution) {
	t := a.enter(event.Turn)
	t.calls += event.APICalls
	if !event.OK {
		t.failures = append(t.failures, event)
	}
	if t.commands > maxCommands {
		r.say(a, r.block(indent, r.faint, "["+count(t.commands-maxCommands, "more command")+"]"))
	}
	t.commands = 0
	if event.Source != "" {
		r.say(a, "\n"+r.block(indent, r.faint, "Rerun as")+r.listing(a.surface.Language, event.Source))
	}
	if len(event.Logs) > 0 {
		r.say(a, r.panel(r.faint, printedHeading(event.LogsSuppressed), shorten(strings.Join(event.Logs, "\n"))))
	}
}

// outcome is a turn's last line: how it came out, and what it took.
func (r *Run) outcome(t *turn, event record.TurnOutcome) string {
	text := "\n"
	if event.Message != "" {
		text += r.block(indent, r.warn, event.Message)
	}
	verdict := r.good.Render("✓ ok")
	switch event.Outcome {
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
			figures = append(figures, phase.name+" "+duration(phase.ms))
		}
	}
	if t.calls > 0 {
		figures = append(figures, count(t.calls, "call"))
	}
	if t.usage != nil {
		figures = append(figures, tokens(t.usage.Usage), cost(t.usage.Cost))
	}
	return text + r.figures(verdict, figures)
}
