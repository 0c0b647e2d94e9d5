package page

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"

	"example.com/gg/internal/ui/highlight"
)

// Code is source to show, coloured.
type Code struct {
	// Language is an arm's id or a name such as json. Any other stays plain.
	Language, Source string
	// Numbers puts a number before each line, counting from First or else 1.
	Numbers bool
	First   int
	// Marked is the number of a line to point out.
	Marked int
	// Anchor, with a line's number after it, is that line's id.
	Anchor string
}

// HTML is a pre element. The numbers are not part of its text, so they are not copied with it.
func (c Code) HTML() template.HTML {
	lines, first := Lines(c.Language, c.Source), max(c.First, 1)
	var out strings.Builder
	if c.Numbers {
		fmt.Fprintf(&out, `<pre class="code numbered digits-%d"><code>`, len(strconv.Itoa(first+len(lines)-1)))
	} else {
		out.WriteString(`<pre class="code"><code>`)
	}
	for i, line := range lines {
		number := first + i
		tag, class, id := "span", "line", ""
		if number == c.Marked {
			tag, class = "mark", "line marked"
		}
		if c.Anchor != "" {
			id = fmt.Sprintf(` id="%s%d"`, template.HTMLEscapeString(c.Anchor), number)
		}
		fmt.Fprintf(&out, "<%s class=\"%s\" data-line=\"%d\"%s>%s\n</%[1]s>", tag, class, number, id, line)
	}
	out.WriteString("</code></pre>")
	return template.HTML(out.String())
}

// Lines colours each line of source. Its spans have the classes tok-keyword, tok-string and so on.
func Lines(language, source string) []template.HTML {
	source = strings.ReplaceAll(strings.TrimPrefix(source, "\uFEFF"), "\r\n", "\n")
	// A browser would break the line at a lone carriage return, where a compiler's count does not.
	source = strings.ReplaceAll(strings.ToValidUTF8(source, "\uFFFD"), "\r", "␍")
	var lines []template.HTML
	for _, spans := range highlight.Lines(language, strings.Split(strings.TrimSuffix(source, "\n"), "\n")) {
		var line strings.Builder
		for _, span := range spans {
			if text := template.HTMLEscapeString(span.Text); span.Class == highlight.Plain {
				line.WriteString(text)
			} else {
				fmt.Fprintf(&line, `<span class="tok-%s">%s</span>`, span.Class, text)
			}
		}
		lines = append(lines, template.HTML(line.String()))
	}
	return lines
}
