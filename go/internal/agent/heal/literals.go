package heal

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"example.com/gg/internal/language"
)

const (
	// maxDelimiter is the length of the longest delimiter that an author may choose.
	maxDelimiter = 16
	// maxNesting bounds literals inside the code inside literals.
	maxNesting = 64
)

// contraction is what follows an apostrophe in English.
var contraction = regexp.MustCompile(`^'(s|t|d|m|ll|re|ve) `)

// lexer steps over comments and strings. A marker that nothing closes opens nothing, since it may well be prose.
type lexer struct {
	*dialect
	text string
	// unclosed holds, for each kind of literal, how far a search for its end has failed, so that none is repeated.
	unclosed []int
	depth    int
}

// skip returns the end of the literal that opens at an offset, or that offset if none does.
func (l *lexer) skip(at int) int {
	if !l.opens[l.text[at]] || at > 0 && wordByte(l.text[at-1]) && contraction.MatchString(l.text[at:min(at+4, len(l.text))]) {
		return at
	}
	for kind, literal := range l.Literals {
		body, closer, opens := l.open(literal, at)
		if !opens {
			continue
		}
		if at < l.unclosed[kind] {
			return at
		}
		end, closed := l.close(literal, body, closer)
		if !closed {
			l.unclosed[kind] = end
			return at
		}
		return end
	}
	return at
}

func (l *lexer) open(literal language.Literal, at int) (body int, closer string, opens bool) {
	before, after, delimited := strings.Cut(literal.Open, "%s")
	if !strings.HasPrefix(l.text[at:], before) || literal.Operand && !l.valueDue(at) {
		return 0, "", false
	}
	body = at + len(before)
	if !delimited {
		return body, literal.Close, !literal.Character || oneCharacter(l.text[body:], literal.Close)
	}
	delimiter, _, opens := strings.Cut(l.text[body:min(body+maxDelimiter+len(after), len(l.text))], after)
	return body + len(delimiter) + len(after), strings.Replace(literal.Close, "%s", delimiter, 1), opens && !strings.ContainsAny(delimiter, " \n\"")
}

// oneCharacter reports whether text starts with an escape, or with one character and then closer.
func oneCharacter(text, closer string) bool {
	first, size := utf8.DecodeRuneInString(text)
	return first == '\\' || strings.HasPrefix(text[size:], closer)
}

func (l *lexer) valueDue(at int) bool {
	before := strings.TrimRight(l.text[max(0, at-judged):at], " \t")
	start := len(before)
	for start > 0 && wordByte(before[start-1]) {
		start--
	}
	if start < len(before) {
		return l.keyword(before[start:])
	}
	return !strings.HasSuffix(before, ")") && !strings.HasSuffix(before, "]")
}

// close returns where a literal ends, or where the search for its end stopped.
func (l *lexer) close(literal language.Literal, at int, closer string) (end int, closed bool) {
	for at < len(l.text) {
		rest := l.text[at:]
		switch {
		case closer != "" && strings.HasPrefix(rest, closer):
			// A fence is made of backticks, but ends no string that is.
			if closer == "`" && strings.HasPrefix(rest, backticks) && l.startsLine(at) {
				return at, false
			}
			return at + len(closer), true
		case rest[0] == '\n' && !literal.Multiline:
			return at, closer == ""
		case literal.Escapes && strings.HasPrefix(rest, "\\\r\n"):
			at += 3
		case literal.Escapes && rest[0] == '\\':
			at += 2
		case literal.Embed != "" && strings.HasPrefix(rest, literal.Embed):
			at = l.skipEmbedded(literal, at+len(literal.Embed))
		default:
			at++
		}
	}
	return len(l.text), closer == ""
}

// skipEmbedded returns the end of the code inside a literal, which has none if another such literal in it has none.
func (l *lexer) skipEmbedded(literal language.Literal, at int) int {
	if l.depth == maxNesting {
		return len(l.text)
	}
	l.depth++
	defer func() { l.depth-- }()
	for braces := 1; braces > 0 && at < len(l.text); {
		switch l.text[at] {
		case '{':
			braces++
		case '}':
			braces--
		}
		end := l.skip(at)
		if end == at && strings.HasPrefix(l.text[at:], literal.Open) {
			return len(l.text)
		}
		at = max(end, at+1)
	}
	return at
}

func (l *lexer) startsLine(at int) bool {
	return strings.HasSuffix(strings.TrimRight(l.text[:at], " \t"), "\n")
}

func wordByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
}
