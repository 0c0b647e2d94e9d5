package config

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/gg/internal/model"
	"example.com/gg/internal/text/excerpt"
)

const (
	// maxSteps bounds the values read, which aliases can multiply.
	maxSteps = 10_000
	// maxItems bounds a list or a map, since each profile has a copy to check.
	maxItems = 100
)

// decoder lays YAML nodes over Go values, and goes on past a problem. It replaces lists, maps and pointers and never
// writes through them, so a plain copy of a Profile is safe to change.
type decoder struct {
	// root is the type of the whole file, and config what a named profile starts as a copy of.
	root     reflect.Type
	config   *Config
	problems []problem
	// lines holds, by path, where the file sets each value.
	lines map[string]int
	steps int
}

func (d *decoder) refuse(at *yaml.Node, path, format string, args ...any) {
	d.problems = append(d.problems, problem{path: path, text: fmt.Sprintf(format, args...), line: at.Line})
}

// lineOf finds the line that sets path, or else the nearest section around it.
func (d *decoder) lineOf(path string) int {
	for d.lines[path] == 0 && path != "" {
		path = path[:max(strings.LastIndexAny(path, ".["), 0)]
	}
	if path == "" {
		return 0
	}
	return d.lines[path]
}

// follow returns what a node stands for, or nil once too many have been read.
func (d *decoder) follow(node *yaml.Node) *yaml.Node {
	if d.steps++; d.steps > maxSteps {
		return nil
	}
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }

// value sets v, and reports whether the node was of the right type.
func (d *decoder) value(node *yaml.Node, v reflect.Value, f field, path string) bool {
	if node = d.follow(node); node == nil {
		return false
	}
	d.lines[path] = node.Line
	var wanted string
	switch v.Kind() {
	case reflect.Pointer:
		return d.optional(node, v, f, path)
	case reflect.Struct, reflect.Map:
		wanted = d.keyed(node, v, f, path)
	case reflect.Slice:
		wanted = d.list(node, v, f, path)
	default:
		wanted = scalar(node, v, f)
	}
	if wanted != "" && path == "" {
		d.refuse(node, path, "the file must hold lines of the form key: value")
	} else if wanted != "" {
		d.refuse(node, path, "must be %s, not %s", wanted, describe(node))
	}
	return wanted == ""
}

func (d *decoder) optional(node *yaml.Node, v reflect.Value, f field, path string) bool {
	if isNull(node) {
		v.SetZero()
		return true
	}
	// It is set even if the node is wrong, so that it is not also reported as missing.
	v.Set(reflect.New(v.Type().Elem()))
	if !d.value(node, v.Elem(), f, path) {
		return false
	}
	if v.Elem().Kind() == reflect.Struct {
		for _, inner := range fieldsOf(v.Type().Elem()) {
			if !inner.optional && d.lines[join(path, inner.key)] == 0 {
				d.refuse(node, path, "needs %s", inner.key)
			}
		}
	}
	return true
}

// keyed, like list and scalar, returns what was wanted if the node is something else.
func (d *decoder) keyed(node *yaml.Node, v reflect.Value, f field, path string) (wanted string) {
	var entries []entry
	switch short := f.Tag.Get("short"); {
	case isNull(node):
	case node.Kind == yaml.MappingNode:
		entries = d.entries(node, path)
	case short == "":
		return "a section of keys"
	case node.ShortTag() == "!!str":
		entries = []entry{{key: &yaml.Node{Value: short}, value: node}}
	default:
		return "a " + short + " or a section of keys"
	}
	if v.Kind() == reflect.Struct {
		d.section(entries, v, path)
	} else if len(entries) > maxItems {
		d.refuse(node, path, "has %d entries, and the most is %d", len(entries), maxItems)
	} else {
		d.named(entries, v, f, path)
	}
	return ""
}

func (d *decoder) section(entries []entry, v reflect.Value, path string) {
	fields := fieldsOf(v.Type())
	settings, isModel := v.Addr().Interface().(*model.Settings)
	var inherited model.Settings
	if isModel {
		inherited = *settings
	}
	// Profiles is the last field, so the top level is complete when they copy it.
	for _, f := range fields {
		if isModel && f.key == "apiKeyEnv" {
			*settings = settings.MovedFrom(inherited) // the keys before this one have named the server
		}
		if i := slices.IndexFunc(entries, func(e entry) bool { return e.key.Value == f.key }); i >= 0 {
			d.value(entries[i].value, v.FieldByIndex(f.Index), f, join(path, f.key))
			entries = slices.Delete(entries, i, i+1)
		}
	}
	for _, e := range entries {
		d.refuse(e.key, path, "%s", unknownKey(shorten(e.key.Value), v.Type(), d.root))
	}
}

func (d *decoder) named(entries []entry, v reflect.Value, f field, path string) {
	all := reflect.MakeMap(v.Type())
	for name, kept := range v.Seq2() {
		all.SetMapIndex(name, kept)
	}
	for _, e := range entries {
		if strings.TrimSpace(e.key.Value) == "" {
			d.refuse(e.key, path, "a name is blank")
			continue
		}
		fresh := reflect.New(v.Type().Elem())
		if profile, ok := fresh.Interface().(*Profile); ok {
			*profile = d.config.Profile
			profile.Machine = nil // or each of its states, and each subagent, would start it again
		}
		d.value(e.value, fresh.Elem(), f, join(path, e.key.Value))
		all.SetMapIndex(reflect.ValueOf(e.key.Value), fresh.Elem())
	}
	v.Set(all)
}

func (d *decoder) list(node *yaml.Node, v reflect.Value, f field, path string) (wanted string) {
	if node.Kind != yaml.SequenceNode {
		return "a list, such as [a, b] or []"
	}
	if len(node.Content) > maxItems {
		d.refuse(node, path, "has %d items, and the most is %d", len(node.Content), maxItems)
		return ""
	}
	all := reflect.MakeSlice(v.Type(), 0, len(node.Content))
	for _, inner := range node.Content {
		fresh := reflect.New(v.Type().Elem())
		if defaulter, ok := fresh.Interface().(Defaulter); ok {
			defaulter.SetDefaults()
		}
		if d.value(inner, fresh.Elem(), f, Item(path, all.Len())) {
			all = reflect.Append(all, fresh.Elem())
		}
	}
	v.Set(all)
	return ""
}

// scalar reads numbers as decimal itself, because the library takes 010 for 8 and 1.5 for 1.
func scalar(node *yaml.Node, v reflect.Value, f field) (wanted string) {
	tag, digits := node.ShortTag(), strings.ReplaceAll(node.Value, "_", "")
	n, err := strconv.ParseFloat(digits, 64)
	isNumber := err == nil && (tag == "!!int" || tag == "!!float")
	switch v.Kind() {
	case reflect.String:
		if node.Kind != yaml.ScalarNode || tag != "!!str" {
			return "text"
		}
		v.SetString(f.spell(node.Value))
	case reflect.Bool:
		if isNull(node) || node.Style != 0 || node.Decode(v.Addr().Interface()) != nil {
			return "true or false"
		}
	case reflect.Float64:
		if !isNumber {
			return "a finite number"
		}
		v.SetFloat(n)
	case reflect.Int, reflect.Int64:
		whole, err := strconv.ParseInt(digits, 10, 64)
		if err != nil && n == math.Trunc(n) && math.Abs(n) < 1<<53 {
			whole, err = int64(n), nil
		}
		if !isNumber || n != math.Trunc(n) {
			return "a whole number"
		} else if err != nil {
			return "a whole number that fits in 64 bits"
		}
		v.SetInt(whole)
	default:
		panic("a setting cannot be a " + v.Type().String())
	}
	return ""
}

func describe(node *yaml.Node) string {
	switch {
	case node.Kind == yaml.MappingNode:
		return "a section"
	case node.Kind == yaml.SequenceNode:
		return "a list"
	case isNull(node):
		return "empty"
	case node.ShortTag() == "!!str":
		return "the text " + strconv.Quote(shorten(node.Value))
	}
	return shorten(node.Value)
}

func shorten(text string) string { return excerpt.Line(text, 60) }

type entry struct{ key, value *yaml.Node }

// entries lists a mapping's own keys, and then those that it merges in with << and does not have yet.
func (d *decoder) entries(node *yaml.Node, path string) []entry {
	var all []entry
	var merged []*yaml.Node
	lines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := d.follow(pair[0]), pair[1]
		switch {
		case key == nil:
			return nil
		case key.Kind != yaml.ScalarNode:
			d.refuse(key, path, "a key must be text, not %s", describe(key))
			continue
		case lines[key.Value] > 0:
			d.refuse(key, path, "the key %q is already set on line %d", shorten(key.Value), lines[key.Value])
			continue
		case key.ShortTag() != "!!merge":
			all = append(all, entry{key, value})
		case value.Kind == yaml.SequenceNode:
			merged = value.Content
		default:
			merged = []*yaml.Node{value}
		}
		lines[key.Value] = key.Line
	}
	for _, source := range merged {
		if source = d.follow(source); source == nil {
			return nil
		} else if source.Kind != yaml.MappingNode {
			d.refuse(source, path, "<< merges a section, not %s", describe(source))
			continue
		}
		for _, e := range d.entries(source, path) {
			if lines[e.key.Value] == 0 {
				all, lines[e.key.Value] = append(all, e), e.key.Line
			}
		}
	}
	return all
}
