package heal

import (
	"slices"
	"strings"
)

func (d *dialect) stripProse(text string) string {
	lines := d.outline(text).lines
	if slices.ContainsFunc(lines, func(l line) bool { return l.fence != nil && !l.fence.quoted() }) {
		return text
	}
	content := func(l line) string { return strings.TrimSpace(text[l.start:l.end]) }
	lines = slices.DeleteFunc(lines, func(l line) bool { return content(l) == "" })
	sentence := func(i int) bool {
		// A line that ends in an operator runs on into the next, and a name with a dot may run on into its member.
		if i > 0 {
			if before := content(lines[i-1]); strings.ContainsAny(before[len(before)-1:], `\=+(`) {
				return false
			}
		}
		this := content(lines[i])
		runsOn := i+1 < len(lines) && lines[i].end == lines[i+1].start && strings.HasSuffix(this, ".") && !strings.Contains(this, " ") &&
			!d.keyword(firstWord.FindString(content(lines[i+1])))
		return !runsOn && d.clearlySentence(this)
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
