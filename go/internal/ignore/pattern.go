package ignore

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// pattern is one line of an ignore file.
type pattern struct {
	glob string
	// Every match starts with head and ends with tail, which rules most paths out cheaply.
	head, tail                 string
	negated, dirOnly, anchored bool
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
	p.glob = toGlob(strings.TrimPrefix(line, "/"))
	// A slash counts as special because "**/" may match nothing.
	const special = `*?[]\/`
	p.head, p.tail = p.glob, p.glob[strings.LastIndexAny(p.glob, special)+1:]
	if i := strings.IndexAny(p.glob, special); i >= 0 {
		p.head = p.glob[:i]
	}
	return p, p.glob != "" && doublestar.ValidatePattern(p.glob)
}

func trimUnescapedSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	return line[:min(len(trimmed)+backslashes%2, len(line))]
}

// toGlob rewrites a pattern where git's dialect and doublestar's differ.
func toGlob(line string) string {
	var glob []byte
	line = namedClasses.Replace(line)
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && i+1 < len(line):
			i++
			glob = append(glob, c, line[i])
		case c == '{' || c == '}':
			glob = append(glob, '\\', c)
		case c == '*':
			rest := strings.TrimLeft(line[i:], "*")
			stars := len(line) - i - len(rest)
			crosses := stars > 1 && (i == 0 || line[i-1] == '/')
			switch {
			case crosses && rest == "" && i > 0:
				glob = append(glob, "**/*"...) // "dir/**" matches what is inside dir, and not dir.
			case crosses && strings.HasPrefix(rest, "/"):
				glob = append(glob, "**"...)
			default:
				glob = append(glob, '*')
			}
			i += stars - 1
		default:
			glob = append(glob, c)
		}
	}
	return string(glob)
}

func (p pattern) matches(path, name string, isDir bool) bool {
	if !p.anchored {
		path = name
	}
	return (isDir || !p.dirOnly) && strings.HasPrefix(path, p.head) && strings.HasSuffix(path, p.tail) &&
		doublestar.MatchUnvalidated(p.glob, path)
}
