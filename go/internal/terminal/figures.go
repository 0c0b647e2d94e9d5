package terminal

import (
	"fmt"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize"

	"example.com/gg/internal/model"
)

// separator stands between the figures on a line.
const separator = " · "

func joined(parts ...string) string { return strings.Join(parts, separator) }

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}

func moreLines(n int) string { return "[" + count(n, "more line") + "]" }

func printedHeading(suppressed int) string {
	if suppressed > 0 {
		return "Printed (after " + count(suppressed, "earlier line") + ")"
	}
	return "Printed"
}

func duration(ms float64) string {
	switch {
	case ms < 10:
		return fmt.Sprintf("%.1f ms", ms)
	case ms < 1000:
		return fmt.Sprintf("%.0f ms", ms)
	case ms < 60_000:
		return fmt.Sprintf("%.1f s", ms/1000)
	}
	return (time.Duration(ms) * time.Millisecond).Round(time.Second).String()
}

func tokens(usage model.Usage) string {
	cached := ""
	if usage.CacheRead > 0 {
		cached = " (" + humanize.Comma(usage.CacheRead) + " cached)"
	}
	return humanize.Comma(usage.Prompt()) + " tokens in" + cached + ", " + humanize.Comma(usage.Output) + " out"
}

// cost has no sign, since prices may be in any currency.
func cost(amount *float64) string {
	if amount == nil {
		return "cost unknown"
	}
	return fmt.Sprintf("cost %.4f", *amount)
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
