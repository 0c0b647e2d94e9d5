package terminal

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"example.com/gg/gg"
	"example.com/gg/internal/ui/display"
)

// Result prints what became of a program, which the user knows by name.
func (s *Screen) Result(name, source string, result *gg.Result) error {
	var text strings.Builder
	if len(result.Logs) > 0 {
		text.WriteString(section(s.heading, printedHeading(result.LogsSuppressed), strings.Join(result.Logs, "\n")))
	}
	for _, view := range result.Views {
		text.WriteString(section(s.heading, view.Heading, view.Body))
	}
	for _, pin := range result.Pinned {
		text.WriteString(section(s.heading, pin.Heading, cmp.Or(pin.Body, "[none]")))
	}
	for _, remark := range result.Notices {
		text.WriteString(section(s.warn, display.Notice, remark))
	}
	if result.Finished {
		text.WriteString(section(s.heading, display.Ending(result.GaveUp), result.Summary))
	}
	verdict := s.good.Render("ok")
	if !result.OK {
		verdict = s.bad.Render("failed")
		report := result.Error
		if at := result.Location; at != nil && display.IsProgram(result.Language, at.File) {
			report += "\n\n" + quoteLastRun(name, source, result.Rerun, at.Line)
		}
		text.WriteString(section(s.bad, "Error ("+result.ErrorType+")", report))
	}
	fmt.Fprintf(&text, "%s %s %s\n", verdict, Printable(name), s.faint.Render(timings(result)))
	_, err := io.WriteString(s.out, text.String())
	return err
}

// Check prints a language's line of a self-check.
func (s *Screen) Check(check gg.Check) error {
	verdict, details := s.good.Render("ok    "), ""
	if !check.OK {
		verdict, details = s.bad.Render("failed"), s.block("    ", s.plain, strings.TrimSpace(check.Error))
	}
	_, err := fmt.Fprintf(s.out, "%-12s %s %7.1f ms\n%s", check.Language, verdict, check.PrepareMs, details)
	return err
}

// Entries prints documentation.
func (s *Screen) Entries(entries []gg.Documentation) error {
	var text strings.Builder
	for _, entry := range entries {
		text.WriteString(section(s.heading, entry.Key, entry.Text))
	}
	_, err := io.WriteString(s.out, strings.TrimSuffix(text.String(), "\n"))
	return err
}

// section is a heading over a body, and a blank line.
func section(style lipgloss.Style, heading, body string) string {
	text := style.Render(Printable(heading)) + "\n"
	if body = strings.TrimRight(Printable(body), "\n"); body != "" {
		text += body + "\n"
	}
	return text + "\n"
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
