// Package yamledit sets keys of a YAML or JSON document by changing only the text that spells them, so that its
// comments, blank lines, order and line endings stay as their author wrote them.
package yamledit

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/gg/internal/text/exact"
)

// Set returns text with a value at a path of keys, and with any section on the way that it lacked.
// The value is a string, a bool, a json.Number, a list of strings, or Section.
// It fails rather than change the meaning of any other key.
func Set(text string, path []string, value any) (string, error) {
	d, err := parse(text)
	if err != nil {
		return "", err
	}
	edited := d.set(path, value)
	if !differsOnlyAt(text, edited, path, value) {
		return "", fmt.Errorf("%s cannot be changed alone, as when an anchor shares it with other keys: change it in a text editor", strings.Join(path, "."))
	}
	return edited, nil
}

// Section is the value of a section with no keys.
var Section = map[string]any{}

func (d *document) set(path []string, value any) string {
	section := d.root
	if section == nil {
		return d.insertLines(len(d.text), d.block("", path, value))
	}
	for ; ; path = path[1:] {
		key, old := entry(section, path[0])
		switch {
		case key == nil:
			return d.add(section, path, value)
		case len(path) == 1:
			return d.replace(key, old, value)
		case old.Kind != yaml.MappingNode || len(old.Content) == 0:
			return d.open(section, key, old, path[1:], value)
		}
		section = old
	}
}

func entry(section *yaml.Node, name string) (key, value *yaml.Node) {
	for pair := range slices.Chunk(section.Content, 2) {
		if len(pair) == 2 && pair[0].Value == name {
			return pair[0], pair[1]
		}
	}
	return nil, nil
}

// add puts a new key in a section.
func (d *document) add(section *yaml.Node, path []string, value any) string {
	keys := section.Content
	if len(keys) == 0 {
		at := d.end(section) - 1
		return d.splice(at, at, d.flow(path, value))
	}
	last := len(keys) - 2
	if isFlow(section) {
		gap := " "
		if before := d.before(keys[last]); strings.TrimSpace(before) == "" {
			gap = d.newline + before
		}
		at := d.end(keys[last+1])
		return d.splice(at, at, ","+gap+d.flow(path, value))
	}
	// A plain key reads best above the nested sections that end a file.
	for len(path) == 1 && last > 0 && keys[last+1].Kind == yaml.MappingNode && !isFlow(keys[last+1]) {
		last -= 2
	}
	return d.insertLines(d.afterEntry(keys[last]), d.block(indentOf(keys[last]), path, value))
}

// open makes a section of a key that is empty, or that is an alias of one.
func (d *document) open(section, key, old *yaml.Node, path []string, value any) string {
	from, to := d.span(key, old)
	merge := ""
	if old.Kind == yaml.AliasNode {
		merge = "<<: *" + old.Value
	}
	if isFlow(section) {
		return d.splice(from, to, " {"+strings.TrimPrefix(merge+", ", ", ")+d.flow(path, value)+"}")
	}
	indent := indentOf(key) + "  "
	lines := d.block(indent, path, value)
	if merge != "" {
		lines = slices.Insert(lines, 0, indent+merge)
	}
	edited := d.insertLines(d.nextLine(to), lines)
	return edited[:from] + edited[to:]
}

func (d *document) replace(key, old *yaml.Node, value any) string {
	if items, ok := value.([]string); ok && old.Kind == yaml.SequenceNode && !isFlow(old) {
		return d.replaceItems(key, old, items)
	}
	from, to := d.start(old), d.end(old)
	if from >= to {
		from, to = d.span(key, old)
		return d.splice(from, to, " "+d.spell(value))
	}
	// Comments inside a list that spans lines move above its key.
	var comments string
	if old.Kind == yaml.SequenceNode {
		for _, comment := range commentPattern.FindAllStringSubmatch(d.text[from:to], -1) {
			comments += indentOf(key) + comment[1] + d.newline
		}
	}
	edited, line := d.splice(from, to, d.spell(value)), d.lines[key.Line-1]
	return edited[:line] + comments + edited[line:]
}

var commentPattern = regexp.MustCompile(`\s(#[^\r\n]*)`)

// replaceItems edits a list that has a line for each item, and leaves alone the lines of those that stay.
func (d *document) replaceItems(key, list *yaml.Node, items []string) string {
	dash := indentOf(list) + "- "
	if list.Anchor != "" {
		dash = d.before(list.Content[0])
	}
	var added []string
	for _, item := range items {
		if !slices.ContainsFunc(list.Content, func(old *yaml.Node) bool { return old.Value == item }) {
			added = append(added, dash+d.spell(item))
		}
	}
	edited := d.insertLines(d.nextLine(d.end(list)), added)
	for _, old := range slices.Backward(list.Content) {
		if slices.Contains(items, old.Value) {
			continue
		}
		rest := strings.TrimLeft(edited[d.end(old):], " \t")
		if strings.HasPrefix(rest, "#") {
			rest = strings.TrimSuffix(dash, "- ") + rest
		} else {
			_, rest, _ = strings.Cut(rest, "\n")
		}
		edited = edited[:d.lines[old.Line-1]] + rest
	}
	if len(items) == 0 {
		at := d.afterColon(key)
		return edited[:at] + " []" + edited[at:]
	}
	return edited
}

// block spells a path and its value as indented lines.
func (d *document) block(indent string, path []string, value any) (lines []string) {
	for _, key := range path {
		lines = append(lines, indent+d.spell(key)+":")
		indent += "  "
	}
	lines[len(lines)-1] += " " + d.spell(value)
	return lines
}

// flow spells a path and its value for use between braces.
func (d *document) flow(path []string, value any) string {
	if len(path) == 1 {
		return d.spell(path[0]) + ": " + d.spell(value)
	}
	return d.spell(path[0]) + ": {" + d.flow(path[1:], value) + "}"
}

var (
	word     = regexp.MustCompile(`^[A-Za-z][\w-]*$`)
	reserved = []string{"null", "true", "false"}
)

func (d *document) spell(value any) string {
	switch value := value.(type) {
	case string:
		if !d.json && word.MatchString(value) && !slices.Contains(reserved, strings.ToLower(value)) {
			return value
		}
	case []string:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = d.spell(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	text, _ := exact.Marshal(value) // what does not encode leaves no value, which Set refuses
	return string(text)
}

// differsOnlyAt reports whether after means what before does, but for the value at path.
func differsOnlyAt(before, after string, path []string, value any) bool {
	var want, got map[string]any
	var leaf any
	spelled := (&document{}).spell(value)
	if errors.Join(decode(before, &want), decode(after, &got), decode(spelled, &leaf)) != nil || leaf == nil {
		return false
	}
	// A list that is edited by its lines keeps its own order.
	if list, ok := leaf.([]any); ok {
		kept, _ := lookUp(got, path).([]any)
		if hasAll(list, kept) && hasAll(kept, list) && kept != nil {
			leaf = kept
		}
	}
	return reflect.DeepEqual(with(want, path, leaf), got)
}

func decode(text string, into any) error { return yaml.Unmarshal([]byte(Readable(text)), into) }

func hasAll(list, items []any) bool {
	return !slices.ContainsFunc(items, func(item any) bool {
		return !slices.ContainsFunc(list, func(other any) bool { return reflect.DeepEqual(item, other) })
	})
}

func lookUp(value any, path []string) any {
	for _, key := range path {
		value = asSection(value)[key]
	}
	return value
}

func with(value any, path []string, leaf any) any {
	if len(path) == 0 {
		return leaf
	}
	section := asSection(value)
	section[path[0]] = with(section[path[0]], path[1:], leaf)
	return section
}

func asSection(value any) map[string]any {
	if section, _ := value.(map[string]any); section != nil {
		return section
	}
	return map[string]any{}
}
