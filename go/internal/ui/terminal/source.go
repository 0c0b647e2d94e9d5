package terminal

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/gg/internal/text/excerpt"
)

const (
	// maxListing is how many of a program's lines are listed, and maxSourceLine how much of each.
	maxListing    = 200
	maxSourceLine = 240
)

// listing is a program with its line numbers, highlighted where there is colour.
func (s *Screen) listing(languageID, source string) string {
	lines := linesOf(source)
	if len(lines) == 0 {
		return s.block(indent, s.faint, "[an empty program]")
	}
	hidden := max(len(lines)-maxListing, 0)
	lines = lines[:len(lines)-hidden]
	for i, line := range lines {
		lines[i] = excerpt.Line(expandTabs(line), maxSourceLine)
	}
	if s.coloured {
		lines = s.highlight(languageID, lines)
	}
	const gutter = "       "
	var out strings.Builder
	room := s.width() - len(gutter)
	for i, line := range lines {
		if room >= minWidth {
			line = strings.ReplaceAll(ansi.Hardwrap(line, room, true), "\n", "\n"+gutter)
		}
		out.WriteString(strings.TrimRight(s.faint.Render(fmt.Sprintf("%4d │", i+1))+" "+line, " ") + "\n")
	}
	if hidden > 0 {
		out.WriteString(s.block(gutter, s.faint, moreLines(hidden)))
	}
	return out.String()
}

// quoteLastRun points at a line of a program, or of the one that ran in its place if there is a rerun.
func quoteLastRun(name, source, rerun string, number int) string {
	if rerun != "" {
		return quoteLine("the rerun of "+name, rerun, number)
	}
	return quoteLine(name, source, number)
}

// quoteLine points at a line of a source, if it has that line.
func quoteLine(name, source string, number int) string {
	lines := strings.Split(source, "\n")
	if number < 1 || number > len(lines) {
		return ""
	}
	line := excerpt.Head(strings.TrimRight(lines[number-1], "\r"), maxSourceLine)
	return fmt.Sprintf("--> %s:%d\n%5d | %s", name, number, number, line)
}
