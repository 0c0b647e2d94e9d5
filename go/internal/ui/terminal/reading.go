package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/dustin/go-humanize"

	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/ui/display"
)

const (
	// maxView is how many lines of a view are shown. maxViewLine and maxProse are the characters in a line.
	maxView     = 12
	maxViewLine = 200
	maxProse    = 4000
)

// reading is as much of a message to a model as the display shows.
type reading struct {
	heading, body string
}

func newReading(message model.Message) reading {
	heading, body := display.Split(message.Text)
	if heading != display.CompilerError && heading != display.RuntimeError && heading != display.Notice {
		body = shorten(body)
	}
	if image := message.Image; image != nil {
		body = strings.TrimSpace(fmt.Sprintf("%s\n[%s, %s]", body, image.MediaType, humanize.IBytes(uint64(len(image.Data)))))
	}
	return reading{strings.Clone(heading), body}
}

// newAnswer is newReading for a plain tool's result, which has no heading.
func newAnswer(message model.Message) reading {
	return newReading(model.Message{Text: "\n----\n" + message.Text})
}

func shorten(text string) string { return shortenTo(text, maxView, maxViewLine) }

// shortenTo keeps a text's end as well as its start, since that is where a command gives its verdict.
func shortenTo(text string, maxLines, maxChars int) string {
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	if hidden := len(lines) - maxLines; hidden > 1 {
		head := maxLines * 2 / 3
		lines = slices.Replace(lines, head, head+hidden, moreLines(hidden))
	}
	for i, line := range lines {
		lines[i] = excerpt.Line(strings.TrimSuffix(line, "\r"), maxChars)
	}
	return strings.Join(lines, "\n")
}

// results shows what a turn gave the model to read.
func (r *Run) results(a *agent, ids []string) string {
	t := a.turn
	var out strings.Builder
	for _, id := range ids {
		switch read, known := r.readings[id]; {
		case !known:
		case read.heading == display.Printed: // it stands under its program
		case read.heading == display.Notice:
			out.WriteString(r.panel(r.warn, read.heading, read.body))
		case read.heading == display.CompilerError || read.heading == display.RuntimeError:
			out.WriteString(r.panel(r.bad, read.heading, read.body))
			if i := slices.IndexFunc(t.failures, func(f record.CodeExecution) bool {
				return strings.TrimSpace(f.Error) == strings.TrimSpace(read.body)
			}); i >= 0 {
				out.WriteString(r.culprit(a, t.failures[i]))
				t.failures = slices.Delete(t.failures, i, i+1)
			}
		default:
			out.WriteString(r.panel(r.heading, read.heading, read.body))
		}
	}
	// A model is not told of an error if a later program of the same reply ends its work.
	for _, failure := range t.failures {
		out.WriteString(r.panel(r.bad, "Error", failure.Error) + r.culprit(a, failure))
	}
	return out.String()
}

// culprit quotes the line that a program failed at.
func (r *Run) culprit(a *agent, failure record.CodeExecution) string {
	t, at := a.turn, failure.Location
	if at == nil || !display.IsProgram(a.surface.Language, at.File) || failure.Index < 0 || failure.Index >= len(t.programs) {
		return ""
	}
	return r.block(r.edge(r.bad), r.strong, quoteLastRun(at.File, t.programs[failure.Index], failure.Source, int(at.Line)))
}

// panel is a heading, and a body with an edge of the heading's colour.
func (s *Screen) panel(style lipgloss.Style, heading, body string) string {
	return "\n" + indent + style.Render(oneLine(heading)) + "\n" + s.block(s.edge(style), s.plain, body)
}

func (s *Screen) edge(style lipgloss.Style) string {
	return indent + style.Bold(false).Render("│") + " "
}
