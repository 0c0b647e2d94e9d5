package views

import (
	"strings"

	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/workspace/files"
)

// eachEnd is how much of either end a long text keeps. The rest of a view's room is for gg's notes.
const eachEnd = MaxBodyBytes/2 - 256

// gap is what a view leaves out: some bytes, which lie in the lines first to last.
type gap struct{ bytes, first, last int }

// shortened returns a text whose first line has the given number, with a note in place of its middle if it is too long.
func shortened(text string, firstLine int, note func(gap) string) (_ string, cut bool) {
	if len(text) <= MaxBodyBytes {
		return text, false
	}
	head, tail := excerpt.Head(text, eachEnd), excerpt.Tail(text, eachEnd)
	// Cut between lines, unless a line is so long that little would be left.
	if i := strings.LastIndexByte(head, '\n'); i >= eachEnd/2 {
		head = head[:i+1]
	}
	if i := strings.IndexByte(tail, '\n'); i >= 0 && i < eachEnd/2 {
		tail = tail[i+1:]
	}
	middle := text[len(head) : len(text)-len(tail)]
	first := firstLine + strings.Count(head, "\n")
	left := gap{len(middle), first, first + strings.Count(middle[:len(middle)-1], "\n")}
	return strings.TrimSuffix(head, "\n") + "\n" + note(left) + "\n" + tail, true
}

// firstLines returns the first n lines of a read, or all of them if n is 0.
func firstLines(read files.TextRead, n int) files.TextRead {
	if n <= 0 || int(read.LastLine-read.FirstLine) < n {
		return read
	}
	end := 0
	for range n {
		end += strings.IndexByte(read.Contents[end:], '\n') + 1
	}
	read.Contents, read.LastLine = read.Contents[:end], read.FirstLine+uint32(n)-1
	return read
}

func cutLines(text string, maxChars *uint32) string {
	if maxChars == nil {
		return text
	}
	var shown strings.Builder
	for line := range strings.Lines(text) {
		text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		shown.WriteString(excerpt.Line(text, int(*maxChars)))
		shown.WriteString(line[len(text):])
	}
	return shown.String()
}
