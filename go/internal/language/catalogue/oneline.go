package catalogue

import (
	"regexp"
	"strings"
)

var (
	// aside matches a line that is only a comment, an attribute or a decorator.
	aside = regexp.MustCompile(`^(//|#|@\w+(\(.*\))?$|/\*\*[^@]*$|\*( |/|$))`)
	// fieldTag matches what Go says of how a field is encoded.
	fieldTag = regexp.MustCompile(" `json:[^`]*`")
	// typeTag matches a line of a comment that gives a type, where a language's signatures have none.
	typeTag = regexp.MustCompile(`(?m)^@(param|returns) \{.*$`)
)

// OneLine puts a declaration on one line, with any types that only its comment gives.
// A semicolon stands where only a line break kept two parts apart.
func OneLine(code, comment string) string {
	var flat strings.Builder
	if tags := typeTag.FindAllString(comment, -1); tags != nil {
		flat.WriteString("/** " + strings.Join(tags, " ") + " */ ")
	}
	before := ""
	for line := range strings.Lines(fieldTag.ReplaceAllString(code, "")) {
		switch line = strings.Join(strings.Fields(line), " "); {
		case line == "" || aside.MatchString(line):
			continue
		case before == "":
		case strings.ContainsAny(before[len(before)-1:], "{(,;:") || strings.ContainsAny(line[:1], "})"):
			flat.WriteString(" ")
		default:
			flat.WriteString("; ")
		}
		flat.WriteString(line)
		before = line
	}
	return flat.String()
}
