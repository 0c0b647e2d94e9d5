package lib

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"
)

const (
	fence = "---"
	// The longest name and description, in characters. Both are in every prompt.
	maxName, maxDescription = 128, 4096
)

var yamlPrefix = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)

// page is a skill's Markdown file.
type page struct {
	name, description, body string
	nameLine                int
	// optedOut marks a skill that only a person may invoke.
	optedOut bool
	problems []problem
	// lastLine bounds a problem's line, since YAML counts a lone CR as a line break too.
	lastLine int
}

type problem struct {
	line int
	text string
}

func (p *page) refuse(line int, format string, args ...any) {
	p.problems = append(p.problems, problem{min(line, p.lastLine), fmt.Sprintf(format, args...)})
}

func parsePage(text string) *page {
	lines := strings.Split(text, "\n")
	p := &page{lastLine: len(lines)}
	isFence := func(line string) bool { return strings.TrimRight(line, " \t") == fence }
	open := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if open < 0 || !isFence(lines[open]) {
		p.refuse(max(open, 0)+1, "a skill starts with front matter: a line of %s, its name and description, and %s again", fence, fence)
		return p
	}
	length := slices.IndexFunc(lines[open+1:], isFence)
	if length < 0 {
		p.refuse(open+1, "the front matter that starts here has no closing %s", fence)
		return p
	}
	body := lines[open+length+2:]
	for len(body) > 0 && strings.TrimSpace(body[0]) == "" {
		body = body[1:]
	}
	p.body = strings.TrimRight(strings.Join(body, "\n"), " \t\n")

	// The padding gives YAML the file's own line numbers.
	var document yaml.Node
	parse := func(front []string) error {
		return yaml.Unmarshal([]byte(strings.Repeat("\n", open+1)+strings.Join(front, "\n")), &document)
	}
	front := lines[open+1:][:length]
	err := parse(front)
	if err != nil {
		front = quoteLoose(front)
		err = parse(front)
	}
	if err != nil {
		prefix := yamlPrefix.FindStringSubmatch(err.Error())
		line, _ := strconv.Atoi(prefix[1])
		p.refuse(max(line, open+2+firstBroken(front)), "the front matter is not valid YAML: %s", err.Error()[len(prefix[0]):])
		return p
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		p.refuse(open+1, "the front matter must hold lines of the form key: value, with a name and a description")
		return p
	}
	p.name, p.nameLine = p.field(document.Content[0], "name", maxName, open+1)
	p.description, _ = p.field(document.Content[0], "description", maxDescription, open+1)
	p.optedOut = p.flag(document.Content[0], "disable-model-invocation")
	return p
}

// flag returns a key's truth, which is false if it is absent or blank.
func (p *page) flag(mapping *yaml.Node, name string) bool {
	value, line := p.lookUp(mapping, name)
	if value == nil || value.ShortTag() == "!!null" {
		return false
	}
	switch strings.ToLower(value.Value) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
	default:
		p.refuse(line, "%s must be true or false", name)
	}
	return false
}

// lookUp returns a key's value, or nil. Keys that gg has no use for are never looked at.
func (p *page) lookUp(mapping *yaml.Node, name string) (value *yaml.Node, line int) {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if key := pair[0]; strings.EqualFold(key.Value, name) && value != nil {
			p.refuse(key.Line, "the %s is given twice", name)
		} else if strings.EqualFold(key.Value, name) {
			value, line = cmp.Or(pair[1].Alias, pair[1]), key.Line
		}
	}
	return value, line
}

// field returns a key's text as one line.
func (p *page) field(mapping *yaml.Node, name string, most, start int) (text string, line int) {
	value, line := p.lookUp(mapping, name)
	if value == nil {
		p.refuse(start, "the front matter has no %s", name)
		return "", start
	}
	text = norm.NFC.String(strings.Join(strings.Fields(value.Value), " "))
	switch size := utf8.RuneCountInString(text); {
	case value.Kind != yaml.ScalarNode:
		p.refuse(line, "the %s must be text: put it in quotes", name)
	case text == "" || value.ShortTag() == "!!null":
		p.refuse(line, "the %s is blank", name)
	case size > most:
		p.refuse(line, "the %s has %d characters; the most is %d", name, size, most)
	default:
		return text, line
	}
	return "", line
}
