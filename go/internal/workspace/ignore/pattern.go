package ignore

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// pattern is one line of an ignore file.
type pattern struct {
	segments                   []segment
	negated, dirOnly, anchored bool
}

// segment matches one name of a path, or any number of them. Names are matched singly because
// doublestar, unlike git, lets a character class match a slash.
type segment struct {
	anyNames bool
	glob     string
	// Every match starts with head and ends with tail, which rules most names out cheaply.
	head, tail string
}

// namedClasses spells out the POSIX classes, which doublestar lacks.
var namedClasses = strings.NewReplacer(
	"[:alnum:]", "a-zA-Z0-9", "[:alpha:]", "a-zA-Z", "[:blank:]", " \t", "[:cntrl:]", "\x01-\x1f\x7f",
	"[:digit:]", "0-9", "[:graph:]", `\!-~`, "[:lower:]", "a-z", "[:print:]", " -~",
	"[:punct:]", "\\!-.:-@[-`{-~", "[:space:]", " \t-\r", "[:upper:]", "A-Z", "[:xdigit:]", "0-9a-fA-F",
)

func parse(line string) (p pattern, ok bool) {
	if strings.HasPrefix(line, "#") {
		return p, false
	}
	line, p.negated = strings.CutPrefix(trimUnescapedSpaces(line), "!")
	line, p.dirOnly = strings.CutSuffix(line, "/")
	p.anchored = strings.Contains(line, "/")
	for text := range strings.SplitSeq(strings.TrimPrefix(line, "/"), "/") {
		s := parseSegment(text)
		if s.glob == "" || !doublestar.ValidatePattern(s.glob) {
			return p, false
		}
		p.segments = append(p.segments, s)
	}
	// "dir/**" matches what is inside dir, and not dir itself.
	if p.segments[len(p.segments)-1].anyNames {
		p.segments = append(p.segments, parseSegment("*"))
	}
	return p, true
}

func trimUnescapedSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	return line[:min(len(trimmed)+backslashes%2, len(line))]
}

func parseSegment(text string) segment {
	var glob []byte
	text = namedClasses.Replace(text)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			i++
			glob = append(glob, c, text[i])
		case c == '{' || c == '}': // Git has no alternatives.
			glob = append(glob, '\\', c)
		case c != '*' || !strings.HasPrefix(text[i:], "**"):
			glob = append(glob, c)
		}
	}
	const special = `*?[]\`
	s := segment{anyNames: string(glob) == "*" && len(text) > 1, glob: string(glob)}
	s.head, s.tail = s.glob, s.glob[strings.LastIndexAny(s.glob, special)+1:]
	if i := strings.IndexAny(s.glob, special); i >= 0 {
		s.head = s.glob[:i]
	}
	return s
}

func (s *segment) matches(name string) bool {
	return strings.HasPrefix(name, s.head) && strings.HasSuffix(name, s.tail) && doublestar.MatchUnvalidated(s.glob, name)
}

// matches takes the names that lead from the ignore file's directory to an entry.
func (p *pattern) matches(names []string, isDir bool) bool {
	if p.dirOnly && !isDir {
		return false
	}
	if !p.anchored {
		names = names[len(names)-1:]
	}
	// After a mismatch only the latest "**" need take one more name, so the work is never exponential.
	s, n, retryS, retryN := 0, 0, -1, 0
	for n < len(names) {
		switch {
		case s < len(p.segments) && p.segments[s].anyNames:
			s++
			retryS, retryN = s, n
		case s < len(p.segments) && p.segments[s].matches(names[n]):
			s, n = s+1, n+1
		case retryS < 0:
			return false
		default:
			retryN++
			s, n = retryS, retryN
		}
	}
	return s == len(p.segments)
}
