package terminal

import (
	"fmt"
	"os"
	"unicode/utf8"

	"example.com/gg/internal/text/exact"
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

// PrintJSON writes a value to standard output as one line.
func PrintJSON(value any) error {
	line, err := exact.Marshal(value)
	if err != nil {
		return err
	}
	return PrintEncoded(append(line, '\n'))
}

// PrintEncoded is PrintJSON for lines that are JSON already.
func PrintEncoded(line []byte) error {
	_, err := os.Stdout.Write(PrintableJSON(line))
	return err
}
