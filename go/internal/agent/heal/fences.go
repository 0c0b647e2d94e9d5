package heal

import (
	"regexp"
	"slices"
	"strings"
)

var fenceTag = regexp.MustCompile(`^[ \t]*(\{?\.?([\w+#-]+)\}?)?[ \t]*`)

// fence is a run of three or more backticks or tildes, and the rest of its line.
type fence struct {
	at    int
	marks string
	// leads is true if nothing precedes it on its line.
	leads bool
	// tag is the first word after it, in lower case, and rest is what follows that.
	tag, rest string
	// info is both, as written.
	info string
}

func readFence(text string, at int, leads bool) *fence {
	info := strings.TrimLeft(text, text[:1])
	match := fenceTag.FindStringSubmatch(info)
	return &fence{
		at: at, marks: text[:len(text)-len(info)], leads: leads,
		tag: strings.ToLower(match[2]), rest: strings.TrimSpace(info[len(match[0]):]), info: info,
	}
}

// quoted reports whether a fence outside any block is one that prose only mentions.
func (f *fence) quoted() bool { return strings.Contains(f.info, backticks) || !f.leads && f.rest != "" }

type block struct {
	opener *fence
	body   span
	// indent is the opener's column.
	indent int
	// code is true if a line of it is clearly code.
	code, closed bool
}

func (d *dialect) stripFences(text string) string {
	if !strings.Contains(text, backticks) && !strings.Contains(text, tildes) {
		return text
	}
	blocks, codeOutside := d.blocks(text)
	if codeOutside {
		return text
	}
	blocks = slices.DeleteFunc(blocks, func(b block) bool {
		return blank(text[b.body.start:b.body.end]) || !b.opener.leads && !b.code && !b.closed
	})
	for _, fits := range []func(block) bool{
		func(b block) bool { return d.ownsTag(b.opener.tag) },
		func(b block) bool { return b.opener.tag == "" },
		func(b block) bool { return b.code },
	} {
		if i := slices.IndexFunc(blocks, fits); i >= 0 {
			if slices.ContainsFunc(blocks[i+1:], fits) {
				return text
			}
			return dedent(text[blocks[i].body.start:blocks[i].body.end], blocks[i].indent)
		}
	}
	return text
}

// blocks pairs a reply's fences, and reports whether a line outside them is clearly code.
func (d *dialect) blocks(text string) (blocks []block, codeOutside bool) {
	inside := false
	for _, l := range d.outline(text).lines {
		f := l.fence
		if inside {
			b := &blocks[len(blocks)-1]
			b.code = b.code || l.code
			if f == nil || !strings.HasPrefix(f.marks, b.opener.marks) {
				continue
			}
			// A tagged fence closes nothing, and neither does the first real fence after one that was only mentioned.
			reopens := f.leads && (d.tagged(f) || !b.opener.leads && !b.code && !d.ownsTag(b.opener.tag))
			b.body.end, b.closed, inside = f.at, !reopens, false
			if f.leads {
				b.body.end = l.start
			}
			if !reopens {
				continue
			}
		}
		codeOutside = codeOutside || l.code
		if f == nil {
			continue
		}
		b := block{opener: f, body: span{l.end, len(text)}, indent: f.at - l.start}
		if code, closed := d.codeBeside(f); code != "" {
			start := f.at + len(f.marks) + strings.LastIndex(f.info, code)
			b.body.start, b.indent, b.code, b.closed = start, 0, true, closed
			if closed {
				b.body.end = start + len(code)
			}
		} else if f.quoted() {
			continue
		}
		blocks, inside = append(blocks, b), !b.closed
	}
	return blocks, codeOutside
}

// tagged reports whether a fence is followed by a language's name, rather than by nothing or by prose.
func (d *dialect) tagged(f *fence) bool {
	return d.ownsTag(f.tag) || f.tag != "" && f.rest == "" && strings.HasPrefix(f.info, f.tag)
}

// codeBeside returns the code that shares a line with an opening fence, and whether that line also closes the block.
func (d *dialect) codeBeside(f *fence) (code string, closed bool) {
	code = f.info
	if d.ownsTag(f.tag) {
		code = f.rest
	}
	code, closed = strings.CutSuffix(strings.TrimSpace(code), f.marks)
	if !f.leads || attribute.MatchString(code) || !d.clearlyCode(code) {
		return "", false
	}
	return code, closed
}

// attribute is the likes of title="main.py" after a tag.
var attribute = regexp.MustCompile(`^\w+=`)

// dedent takes the indentation of an indented fence off its lines, but no more than the first of them has.
func dedent(body string, indent int) string {
	margin := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	var out strings.Builder
	begun := false
	for line := range strings.Lines(body) {
		if !begun && !blank(line) {
			begun, indent = true, min(indent, margin(line))
		}
		out.WriteString(line[min(indent, margin(line)):])
	}
	return out.String()
}
