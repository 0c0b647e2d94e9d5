package heal

import "strings"

const (
	backticks     = "```"
	tildes        = "~~~"
	byteOrderMark = "\ufeff"
)

type span struct{ start, end int }

// line is a line of a reply with its line break, and with every further line that its strings and comments run over.
type line struct {
	span
	// code is true if it is clearly code.
	code  bool
	fence *fence
}

// outline is a reply as every step sees it. A fence or a tag inside the program's own literals is no part of it.
type outline struct {
	lines     []line
	reasoning []span
}

type outliner struct {
	lexer
	outline
	// inCode is true from a line of code, or the language's own fence, to the next fence.
	inCode bool
	// lineEnd is the offset of the next line break, which is kept because one line may hold many tags.
	lineEnd int
}

func (d *dialect) outline(text string) outline {
	o := outliner{lexer: lexer{dialect: d, text: text, unclosed: make([]int, len(d.Literals))}, lineEnd: -1}
	for at := len(text) - len(strings.TrimPrefix(text, byteOrderMark)); at < len(text); {
		at = o.readLine(at)
	}
	return o.outline
}

// readLine reads one line, or as far as the end of the reasoning that begins on it, and returns where it stopped.
func (o *outliner) readLine(start int) int {
	content := strings.TrimLeft(o.text[start:o.endOfLine(start)], " \t")
	first, firstEnd := o.lineEnd-len(content), o.lineEnd
	fenced := strings.HasPrefix(content, backticks) || strings.HasPrefix(content, tildes)
	l := line{span: span{start: start}, code: !fenced && o.clearlyCode(content)}
	// The quotes and slashes in prose open nothing.
	lexed := !fenced && content != "" && (o.inCode || l.code || o.opens[content[0]] && !wordByte(content[0]) || strings.ContainsAny(content[:1], "([{"))

	fenceAt := -1
	if fenced {
		fenceAt = first
	}
	for at := first; at < o.endOfLine(at); {
		if thought, found := o.reasoningAt(at, first, lexed); found {
			return o.passReasoning(thought)
		}
		if fenceAt < 0 && content[0] != '>' && strings.HasPrefix(o.text[at:], backticks) {
			fenceAt, lexed = at, false
		}
		if lexed {
			at = max(o.skip(at), at+1)
		} else {
			at++
		}
	}
	l.end = min(o.lineEnd+1, len(o.text))
	l.code = l.code || o.lineEnd > firstEnd
	o.inCode = o.inCode || l.code
	if fenceAt >= 0 {
		l.fence = readFence(o.text[fenceAt:o.lineEnd], fenceAt, fenced)
		o.inCode = o.ownsTag(l.fence.tag)
	}
	o.lines = append(o.lines, l)
	return l.end
}

func (o *outliner) endOfLine(at int) int {
	if at > o.lineEnd {
		rest, _, _ := strings.Cut(o.text[at:], "\n")
		o.lineEnd = at + len(rest)
	}
	return o.lineEnd
}
