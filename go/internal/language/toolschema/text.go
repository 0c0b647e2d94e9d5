package toolschema

import (
	"fmt"
	"strings"
	"unicode"
)

// maxDoc bounds a description, in characters.
const maxDoc = 4000

// clip cuts text to a number of characters.
func clip(text string, most int) string {
	for i := range text {
		if most--; most < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// doc makes any text safe in the arm's comments.
func (n Naming) doc(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\r', r == '\u0085', r == '\u2028', r == '\u2029':
			return '\n'
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == '\ufeff':
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
	if !n.NoBlockComments {
		text = strings.ReplaceAll(text, "*/", `*\/`)
	}
	for strings.Contains(text, `"""`) {
		text = strings.ReplaceAll(text, `"""`, `"" "`)
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		line = strings.TrimRight(line, " ")
		// Each of these joins the next line to a C++ comment.
		if strings.HasSuffix(line, `\`) || strings.HasSuffix(line, "??/") {
			line += "."
		}
		lines[i] = line
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// Comment puts the prefix before each line of a Doc, and a newline after. An empty Doc gives nothing.
func Comment(prefix, doc string) string {
	var out strings.Builder
	for line := range strings.Lines(doc) {
		out.WriteString(strings.TrimRight(prefix+line, " \n") + "\n")
	}
	return out.String()
}

func quote(text string) string { return Quote(`\u%04x`, text) }

// Quote writes text as a string literal between double quotes. The escape is the format of a character that cannot
// stand for itself, which is never beyond U+FFFF: `\u%04x` in most languages, `\u{%x}` in some.
func Quote(escape, text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"', r == '\\':
			out.WriteString(`\` + string(r))
		case r <= 0xffff && !unicode.IsPrint(r):
			fmt.Fprintf(&out, escape, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String() + `"`
}
