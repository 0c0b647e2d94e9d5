package cpp

import (
	"regexp"
	"strings"
)

// token matches what must be read whole to tell code from comments and literals. A raw string matches only as far
// as its opening parenthesis.
var token = regexp.MustCompile(strings.Join([]string{
	`//(?:\\\r?\n|[^\n])*`,
	`/\*`,
	`(?:u8|[uUL])?R"[^\s()\\]{0,16}\(`,
	// Like clang, an unclosed quote stops at the end of its line.
	`"(?:\\\r\n|\\(?s:.)|[^"\\\n])*"?`,
	`'(?:\\\r\n|\\(?s:.)|[^'\\\n])*'?`,
	// A quote inside a number is a digit separator.
	`\d(?:'?\w|\.)*`,
	`\w+`,
}, "|"))

// mask returns source with every comment, string and character literal blanked, and every byte and line break in
// its place. closed is false if a block comment or raw string runs to the end.
func mask(source string) (code string, closed bool) {
	masked := []byte(source)
	closed = true
	for at := 0; ; {
		span := token.FindStringIndex(source[at:])
		if span == nil {
			return string(masked), closed
		}
		start := at + span[0]
		at += span[1]
		text, closer := source[start:at], ""
		switch {
		case text == "/*":
			closer = "*/"
		case strings.ContainsAny(text[:1], `/"'`):
		case strings.HasSuffix(text, "("):
			closer = ")" + text[strings.IndexByte(text, '"')+1:len(text)-1] + `"`
		default:
			continue
		}
		if n := strings.Index(source[at:], closer); n >= 0 {
			at += n + len(closer)
		} else {
			at, closed = len(source), false
		}
		blank(masked[start:at])
	}
}

// blank turns all but the line breaks into spaces.
func blank(text []byte) {
	for i := range text {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
}

var mainDeclarator = regexp.MustCompile(`\bmain[\s\\)]*\(`)

// mayDefineMain is false only for a source with no `main(` in its code. The compiler and the linker judge the rest.
func mayDefineMain(source string) bool {
	code, closed := mask(source)
	return !closed || mainDeclarator.MatchString(code)
}
