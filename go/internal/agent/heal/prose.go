package heal

import (
	"slices"
	"strings"

	"example.com/gg/internal/language"
)

// OnlyProse reports whether a reply has a sentence, and nothing that could be a program.
func OnlyProse(text string, arm *language.Registered) bool {
	d := newDialect(arm.Descriptor)
	return d.onlyProse(text, d.outline(text).lines)
}

func (d *dialect) onlyProse(text string, lines []line) bool {
	sentence := func(l line) bool {
		content := strings.TrimSpace(text[l.start:l.end])
		return d.clearlySentence(content) || proseStart.MatchString(content)
	}
	return !slices.ContainsFunc(lines, func(l line) bool { return l.code || l.fence != nil }) && slices.ContainsFunc(lines, sentence)
}

func (d *dialect) stripProse(text string) string {
	lines := d.outline(text).lines
	if d.onlyProse(text, lines) || slices.ContainsFunc(lines, func(l line) bool { return l.fence != nil && !l.fence.quoted() }) {
		return text
	}
	content := func(l line) string { return strings.TrimSpace(text[l.start:l.end]) }
	lines = slices.DeleteFunc(lines, func(l line) bool { return content(l) == "" })
	sentence := func(i int) bool {
		if i > 0 && runsOn(content(lines[i-1])) {
			return false
		}
		if i+1 < len(lines) && lines[i].end == lines[i+1].start && d.splitsName(content(lines[i]), content(lines[i+1])) {
			return false
		}
		return d.clearlySentence(content(lines[i]))
	}
	first, last := 0, len(lines)-1
	for first <= last && sentence(first) {
		first++
	}
	if first > last {
		return text
	}
	for sentence(last) {
		last--
	}
	kept := span{0, len(text)}
	if first > 0 {
		kept.start = lines[first].start
	}
	if last < len(lines)-1 {
		kept.end = lines[last].end
	}
	return text[kept.start:kept.end]
}

// runsOn reports whether a line ends in a mark that makes the next one part of it.
func runsOn(line string) bool { return strings.ContainsAny(line[len(line)-1:], `\=+(`) }

// splitsName reports whether two lines could be a name with a dot, and its member.
func (d *dialect) splitsName(line, next string) bool {
	return strings.HasSuffix(line, ".") && !strings.Contains(line, " ") && !d.keyword(firstWord.FindString(next)) && !d.clearlySentence(next)
}
