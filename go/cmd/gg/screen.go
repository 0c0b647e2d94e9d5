package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/charmbracelet/lipgloss"

	"example.com/gg/gg"
	"example.com/gg/internal/excerpt"
)

// maxSourceLine is how much of a failing line is quoted, in bytes.
const maxSourceLine = 240

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printable spells out control characters, so that a program's text cannot drive the person's terminal.
func printable(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// screen prints for a person: in colour on a terminal, and plain anywhere else.
type screen struct {
	out                       io.Writer
	heading, faint, good, bad lipgloss.Style
}

func newScreen(out io.Writer) *screen {
	style := lipgloss.NewRenderer(out).NewStyle()
	return &screen{
		out:     out,
		heading: style.Bold(true).Foreground(lipgloss.Color("6")),
		faint:   style.Faint(true),
		good:    style.Foreground(lipgloss.Color("2")),
		bad:     style.Bold(true).Foreground(lipgloss.Color("1")),
	}
}

// section is a heading over a body, and a blank line.
func section(style lipgloss.Style, heading, body string) string {
	text := style.Render(printable(heading)) + "\n"
	if body = strings.TrimRight(printable(body), "\n"); body != "" {
		text += body + "\n"
	}
	return text + "\n"
}

func (s *screen) result(p program, result *gg.Result) error {
	var text strings.Builder
	if len(result.Logs) > 0 {
		heading := "Printed"
		if result.LogsSuppressed > 0 {
			heading += fmt.Sprintf(" (after %d earlier lines)", result.LogsSuppressed)
		}
		text.WriteString(section(s.heading, heading, strings.Join(result.Logs, "\n")))
	}
	for _, view := range result.Views {
		text.WriteString(section(s.heading, view.Heading, view.Body))
	}
	if result.Finished {
		text.WriteString(section(s.heading, "Finished", result.Summary))
	}
	verdict := s.good.Render("ok")
	if !result.OK {
		verdict = s.bad.Render("failed")
		text.WriteString(section(s.bad, "Error ("+result.ErrorType+")", result.Error+sourceLine(p, result)))
	}
	fmt.Fprintf(&text, "%s %s %s\n", verdict, printable(p.name), s.faint.Render(timings(result)))
	_, err := io.WriteString(s.out, text.String())
	return err
}

// sourceLine quotes the failing line under the name of the user's own file.
func sourceLine(p program, result *gg.Result) string {
	lines := strings.Split(p.source, "\n")
	at := result.Location
	if at == nil || at.Line < 1 || at.Line > len(lines) {
		return ""
	}
	line := excerpt.Head(strings.TrimRight(lines[at.Line-1], "\r"), maxSourceLine)
	return fmt.Sprintf("\n\n--> %s:%d\n%5d | %s", p.name, at.Line, at.Line, line)
}

func timings(result *gg.Result) string {
	var parts []string
	if result.CompileMs > 0 {
		parts = append(parts, fmt.Sprintf("compile %.0f ms", result.CompileMs+result.CompileWaitMs))
	}
	if result.DurationMs > 0 {
		parts = append(parts, fmt.Sprintf("run %.1f ms", result.DurationMs))
	}
	return "(" + strings.Join(append(parts, fmt.Sprintf("calls: %d", result.APICalls)), ", ") + ")"
}
