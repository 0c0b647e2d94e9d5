package excerpt

import (
	"fmt"
	"unicode/utf8"
)

// Line returns the first n characters of a line, followed by a count of the rest if there are any.
func Line(line string, n int) string { return LineOf(line, utf8.RuneCountInString(line), n) }

// LineOf is Line for a line of total characters, of which only the start is at hand.
func LineOf(start string, total, n int) string {
	if total <= n {
		return start
	}
	kept := 0
	for i := range start {
		if kept == n {
			start = start[:i]
			break
		}
		kept++
	}
	if total-kept == 1 {
		return start + " [1 more character]"
	}
	return fmt.Sprintf("%s [%d more characters]", start, total-kept)
}
