package files

import (
	"strings"
	"unicode/utf8"
)

// A name may hold any bytes, but a string that crosses to a guest is UTF-8. So each stray byte of a name is spelled as
// the private character escapes+byte, which no real name has in practice, and which a path turns back into that byte.
const escapes = 0x10FF00

// escapeStart begins the UTF-8 of every such character.
const escapeStart = "\xf4\x8f"

func isEscape(r rune) bool { return r >= escapes+utf8.RuneSelf }

// Spell returns a name or a path as programs get it.
func Spell(name string) string {
	if utf8.ValidString(name) && !strings.Contains(name, escapeStart) {
		return name
	}
	var spelled strings.Builder
	for len(name) > 0 {
		r, size := utf8.DecodeRuneInString(name)
		if r == utf8.RuneError && size == 1 || isEscape(r) {
			r, size = escapes+rune(name[0]), 1
		}
		spelled.WriteRune(r)
		name = name[size:]
	}
	return spelled.String()
}

// Unspell returns the bytes that the OS has for a program's path.
func Unspell(path string) string {
	if !strings.Contains(path, escapeStart) {
		return path
	}
	var name []byte
	for len(path) > 0 {
		r, size := utf8.DecodeRuneInString(path)
		if isEscape(r) {
			name = append(name, byte(r-escapes))
		} else {
			name = append(name, path[:size]...)
		}
		path = path[size:]
	}
	return string(name)
}
