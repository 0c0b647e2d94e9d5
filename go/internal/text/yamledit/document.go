package yamledit

import (
	"encoding/json"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// document finds where in its text each node starts and ends.
type document struct {
	text string
	// root is nil if the text holds no keys.
	root *yaml.Node
	// lines holds the offset of each line.
	lines   []int
	newline string
	json    bool
}

// lineBreak is what the YAML library counts lines by.
var lineBreak = regexp.MustCompile(`\r\n|[\r\n\x{85}\x{2028}\x{2029}]`)

func parse(text string) (*document, error) {
	var parsed yaml.Node
	if err := decode(text, &parsed); err != nil {
		return nil, err
	}
	d := &document{text: text, lines: []int{0}, newline: "\n", json: json.Valid([]byte(text))}
	if len(parsed.Content) > 0 && parsed.Content[0].ShortTag() != "!!null" {
		if d.root = parsed.Content[0]; d.root.Kind != yaml.MappingNode {
			return nil, errors.New("the document is not a section of keys")
		}
	}
	if strings.Contains(text, "\r\n") {
		d.newline = "\r\n"
	}
	for _, at := range lineBreak.FindAllStringIndex(text, -1) {
		d.lines = append(d.lines, at[1])
	}
	return d, nil
}

func isFlow(node *yaml.Node) bool { return node.Style&yaml.FlowStyle != 0 }

func indentOf(node *yaml.Node) string { return strings.Repeat(" ", node.Column-1) }

var (
	anchorAndTag = regexp.MustCompile(`^(?:[&!]\S*\s+)*`)
	quoted       = regexp.MustCompile(`(?s)^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`)
	closing      = regexp.MustCompile(`^(?:[\s,:]|#[^\n]*)*[\]}]`)
	colon        = regexp.MustCompile(`^\s*:`)
)

// start is the offset of a node's own text, past its anchor and its tag.
func (d *document) start(node *yaml.Node) int {
	if node.Line > len(d.lines) {
		return len(d.text)
	}
	at := d.lines[node.Line-1]
	for range node.Column - 1 {
		_, size := utf8.DecodeRuneInString(d.text[at:])
		at += size
	}
	return at + len(anchorAndTag.FindString(d.text[at:]))
}

// end is the offset past a node. For a scalar over several lines it is only right if that is quoted.
func (d *document) end(node *yaml.Node) int {
	at := d.start(node)
	switch {
	case node.Kind == yaml.AliasNode:
		return at + len("*"+node.Value)
	case node.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		return at + len(quoted.FindString(d.text[at:]))
	case node.Kind == yaml.ScalarNode:
		return min(at+len(node.Value), len(d.text))
	case len(node.Content) > 0:
		at = d.end(node.Content[len(node.Content)-1])
	default:
		at = min(at+1, len(d.text))
	}
	if isFlow(node) {
		at += len(closing.FindString(d.text[at:]))
	}
	return at
}

func (d *document) afterColon(key *yaml.Node) int {
	at := d.end(key)
	return at + len(colon.FindString(d.text[at:]))
}

// span covers a key's value and the space before it.
func (d *document) span(key, value *yaml.Node) (from, to int) {
	from = d.afterColon(key)
	if value.Kind == yaml.ScalarNode && value.Value == "" {
		return from, from
	}
	return from, max(from, d.end(value))
}

// before is what precedes a node on its line.
func (d *document) before(node *yaml.Node) string {
	return d.text[d.lines[node.Line-1]:d.start(node)]
}

// nextLine is the offset of the line after the one that holds an offset.
func (d *document) nextLine(at int) int {
	if i := strings.IndexByte(d.text[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(d.text)
}

// afterEntry is the offset of the line after all that belongs to a key of an indented section.
func (d *document) afterEntry(key *yaml.Node) int {
	end := d.nextLine(d.start(key))
	at := end
	for line := range strings.Lines(d.text[end:]) {
		at += len(line)
		content := strings.TrimSpace(line)
		depth := len(line) - len(strings.TrimLeft(line, " ")) - (key.Column - 1)
		switch {
		case content == "" || depth <= 0 && content[0] == '#':
		case depth > 0 || depth == 0 && (strings.HasPrefix(content, "- ") || content[0] == ']' || content[0] == '}'):
			end = at
		default:
			return end
		}
	}
	return end
}

func (d *document) splice(from, to int, text string) string {
	return d.text[:from] + text + d.text[to:]
}

// insertLines puts whole lines at the start of a line, or at the end of the text.
func (d *document) insertLines(at int, lines []string) string {
	if len(lines) == 0 {
		return d.text
	}
	text := strings.Join(lines, d.newline) + d.newline
	if at > 0 && d.text[at-1] != '\n' {
		text = d.newline + text
	}
	return d.splice(at, at, text)
}
