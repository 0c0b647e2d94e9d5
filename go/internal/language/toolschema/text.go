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

// doc makes any text safe in comments.
func doc(text string) string {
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
	for strings.Contains(text, `"""`) {
		text = strings.ReplaceAll(text, `"""`, `"" "`)
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		line = strings.TrimRight(line, " ")
		// Each of these can join the next line to a comment.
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

// Paragraphs puts a blank line between texts. One that is empty leaves no trace at either end.
func Paragraphs(texts ...string) string { return strings.TrimSpace(strings.Join(texts, "\n\n")) }

// Describe lists the fields that have a Doc, under a heading if there is one. Each starts a line with its label, and its
// further lines with the indent. With no such field it gives nothing.
func Describe(heading string, fields []*Field, indent string, label func(*Field) string) string {
	var entries string
	for _, field := range fields {
		if field.Doc != "" {
			entries += "\n" + label(field) + strings.ReplaceAll(field.Doc, "\n", "\n"+indent)
		}
	}
	if entries == "" {
		return ""
	}
	return strings.TrimPrefix(heading+entries, "\n")
}

// Join spells each item, with the separator between them.
func Join[T any](items []T, separator string, spell func(T) string) string {
	spelled := make([]string, len(items))
	for i, item := range items {
		spelled[i] = spell(item)
	}
	return strings.Join(spelled, separator)
}

// Quote writes text as a string literal between double quotes, with \uXXXX for a character that cannot stand for itself.
func Quote(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"', r == '\\':
			out.WriteString(`\` + string(r))
		case r <= 0xffff && !unicode.IsPrint(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String() + `"`
}
