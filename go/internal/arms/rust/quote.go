package rust

import (
	"fmt"
	"strings"
	"unicode"
)

// Quote writes a string literal. Rust lacks JSON's \b, \f and \u0000, and refuses raw marks of text direction.
func (arm) Quote(text string) string {
	var literal strings.Builder
	literal.WriteByte('"')
	for _, r := range text {
		switch short := strings.IndexRune("\"\\\n\r\t", r); {
		case short >= 0:
			literal.WriteString(`\` + `"\nrt`[short:short+1])
		case unicode.IsPrint(r):
			literal.WriteRune(r)
		default:
			fmt.Fprintf(&literal, `\u{%x}`, r)
		}
	}
	literal.WriteByte('"')
	return literal.String()
}
