package page

import (
	"cmp"
	"html/template"
	"strings"
)

// Prose shows the little Markdown that doc comments use: paragraphs, bullets, headings, blocks of code and code spans.
// All else, links and HTML too, stays text. A Markdown library would slow the start of every gg, and let more through.
// A block that names no language is coloured as the given one.
func Prose(language, text string) template.HTML {
	var out strings.Builder
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	// take removes the lines up to the first that does not belong.
	take := func(belongs func(string) bool) []string {
		n := 0
		for n < len(lines) && belongs(lines[n]) {
			n++
		}
		taken := lines[:n]
		lines = lines[n:]
		return taken
	}
	// paragraph removes a line and those that continue it.
	paragraph := func(first string) string {
		lines = lines[1:]
		rest := take(func(line string) bool { return !blank(line) && !fence(line) && !bullet(line) })
		return string(Inline(strings.Join(append([]string{first}, rest...), "\n")))
	}
	for len(lines) > 0 {
		switch line := lines[0]; {
		case blank(line):
			lines = lines[1:]
		case fence(line):
			lines = lines[1:]
			block := take(func(line string) bool { return !fence(line) })
			lines = lines[min(1, len(lines)):]
			out.WriteString(string(Code{Language: cmp.Or(strings.Trim(line, "` \t"), language), Source: strings.Join(block, "\n")}.HTML()))
		case bullet(line):
			out.WriteString("<ul>")
			for len(lines) > 0 && bullet(lines[0]) {
				out.WriteString("<li>" + paragraph(strings.TrimSpace(lines[0])[2:]) + "</li>")
			}
			out.WriteString("</ul>")
		case indent(line) != "":
			block := take(func(next string) bool { return blank(next) || strings.HasPrefix(next, indent(line)) })
			source := strings.ReplaceAll("\n"+strings.Join(block, "\n"), "\n"+indent(line), "\n")
			out.WriteString(string(Code{Language: language, Source: strings.Trim(source, "\n")}.HTML()))
		case line[0] == '#' && strings.HasPrefix(strings.TrimLeft(line, "#"), " "):
			lines = lines[1:]
			out.WriteString("<h3>" + string(Inline(strings.TrimLeft(line, "# "))) + "</h3>")
		default:
			out.WriteString("<p>" + paragraph(line) + "</p>")
		}
	}
	return template.HTML(`<div class="prose">` + out.String() + "</div>")
}

func blank(line string) bool { return strings.TrimSpace(line) == "" }

func fence(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "```") }

func bullet(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ")
}

// indent is the start of a line that makes it code, if it has one.
func indent(line string) string {
	for _, prefix := range []string{"\t", "    "} {
		if strings.HasPrefix(line, prefix) {
			return prefix
		}
	}
	return ""
}

// Inline is text with its code spans marked.
func Inline(text string) template.HTML {
	var out strings.Builder
	for {
		start := strings.IndexByte(text, '`')
		if start < 0 {
			break
		}
		rest := strings.TrimLeft(text[start:], "`")
		code, after, closed := strings.Cut(rest, text[start:len(text)-len(rest)])
		if !closed {
			break
		}
		out.WriteString(template.HTMLEscapeString(text[:start]) + "<code>" + template.HTMLEscapeString(code) + "</code>")
		text = after
	}
	return template.HTML(out.String() + template.HTMLEscapeString(text))
}
