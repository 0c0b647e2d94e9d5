package terminal

import (
	"fmt"
	"unicode/utf8"
)

// PrintableJSON escapes the control characters that JSON lets a string hold as they are. The value stays the same.
func PrintableJSON(data []byte) []byte {
	out := make([]byte, 0, len(data))
	for _, r := range string(data) {
		if r > '~' && commands(r) {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}
