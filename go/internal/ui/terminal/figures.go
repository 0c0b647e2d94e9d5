package terminal

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/gg/internal/ui/display"
)

// separator stands between the figures on a line.
const separator = " · "

func joined(parts ...string) string { return strings.Join(parts, separator) }

func moreLines(n int) string { return "[" + display.Count(n, "more line") + "]" }

func printedHeading(suppressed int) string {
	if suppressed > 0 {
		return "Printed (after " + display.Count(suppressed, "earlier line") + ")"
	}
	return "Printed"
}

// figures sets figures after a lead. On a terminal, one that does not fit starts a new line.
func (s *Screen) figures(lead string, figures []string) string {
	lines, width := []string{indent + lead}, s.width()
	for _, figure := range figures {
		if last := &lines[len(lines)-1]; width == 0 || ansi.StringWidth(*last+separator+figure) <= width {
			*last += s.faint.Render(separator + figure)
		} else {
			lines = append(lines, indent+indent+s.faint.Render(figure))
		}
	}
	return strings.Join(lines, "\n") + "\n"
}
