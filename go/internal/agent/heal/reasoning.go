package heal

import "strings"

var reasoningTags = []struct{ open, close string }{{"<think>", "</think>"}, {"<thinking>", "</thinking>"}}

func (d *dialect) stripReasoning(text string) string {
	if !strings.Contains(text, "think") {
		return text
	}
	var answer strings.Builder
	kept := 0
	for _, thought := range d.outline(text).reasoning {
		answer.WriteString(text[kept:thought.start])
		kept = thought.end
	}
	return answer.String() + text[kept:]
}

// reasoningAt returns the reasoning that a tag at this offset marks. first is where the content of its line begins.
func (o *outliner) reasoningAt(at, first int, inCode bool) (span, bool) {
	if o.text[at] != '<' {
		return span{}, false
	}
	before := o.text[first:at]
	for _, tag := range reasoningTags {
		// A chat template may have written the opening tag itself, so all that precedes a lone closing one is reasoning.
		if after, found := strings.CutPrefix(o.text[at:], tag.close); found && !quoted(before, after) {
			return span{0, len(o.text) - len(after)}, true
		}
		if after, found := strings.CutPrefix(o.text[at:], tag.open); found && (before == "" || !inCode && betweenSentences(before, after)) {
			_, after, _ = strings.Cut(after, tag.close)
			return span{at, len(o.text) - len(after)}, true
		}
	}
	return span{}, false
}

// passReasoning notes a stretch of reasoning, with the white space that sets it off, and returns its end.
func (o *outliner) passReasoning(thought span) int {
	if thought.start == 0 {
		o.outline, o.inCode = outline{}, false
	}
	rest := o.text[thought.end:]
	space := rest[:len(rest)-len(strings.TrimLeft(rest, " \t\r\n"))]
	before := strings.TrimRight(o.text[max(0, thought.start-judged):thought.start], " \t")
	switch lastBreak := strings.LastIndexByte(space, '\n'); {
	case lastBreak < 0:
		thought.end += len(space)
	case before == "" || before == byteOrderMark || strings.HasSuffix(before, "\n"):
		thought.end += lastBreak + 1
	}
	o.reasoning = append(o.reasoning, thought)
	return thought.end
}

// quoted reports whether a tag between these texts is only being mentioned.
func quoted(before, after string) bool {
	return before != "" && after != "" && before[len(before)-1] == after[0] && strings.ContainsAny(after[:1], "`'\"") &&
		!strings.HasSuffix(before, backticks)
}

func betweenSentences(before, after string) bool {
	before, after = strings.TrimRight(before, " "), strings.TrimLeft(after, " \r")
	return after == "" || after[0] == '\n' || before != "" && strings.ContainsAny(before[len(before)-1:], ".:!?") ||
		strings.HasSuffix(before, backticks)
}
