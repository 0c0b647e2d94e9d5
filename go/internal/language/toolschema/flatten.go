package toolschema

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// unfit are the keywords that providers refuse at the top of a tool's schema.
var unfit = []string{"anyOf", "oneOf", "allOf", "not", "enum", "const", "$ref"}

// movedTo is the definition that holds what was taken from the top, if references lead there.
const movedTo = "ggTopLevel"

// Flatten returns a schema of arguments as one object with properties, which is all that providers take. It allows
// whatever the original does. rule is what it no longer says, as a schema, and is blank if nothing was taken out.
func Flatten(schema json.RawMessage) (flat json.RawMessage, rule string) {
	root := parse(schema)
	if !root.isObject() {
		return json.RawMessage(`{"type":"object","properties":{}}`), ""
	}
	kept, taken := newObject(), newObject()
	for _, key := range root.keys {
		if slices.Contains(unfit, key) {
			taken.set(key, root.get(key))
		} else {
			kept.set(key, root.get(key))
		}
	}
	if taken.size() == 0 && root.get("type").is("object") && root.get("properties").isObject() {
		return schema, ""
	}
	o := newReader(root, func(string, string) {}).object(root, place{})
	o.properties.token = json.Delim('{')
	kept.set("type", &node{token: "object"})
	kept.set("properties", &o.properties)
	required := &node{token: json.Delim('[')}
	for _, field := range o.fields() {
		if field.Required {
			required.items = append(required.items, &node{token: field.Wire})
		}
	}
	if required.items != nil {
		kept.set("required", required)
	}
	if taken.size() > 0 {
		rule = clip(taken.String(), maxDoc)
	}
	if redirect(root, taken) {
		if !kept.get("$defs").isObject() {
			kept.set("$defs", newObject())
		}
		kept.get("$defs").set(movedTo, taken)
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, []byte(kept.String())) // a node is always JSON
	return compact.Bytes(), rule
}

func newObject() *node { return &node{token: json.Delim('{')} }

// redirect points the references into what was taken at its new place, and reports whether there were any.
func redirect(n, taken *node) (found bool) {
	if path, local := strings.CutPrefix(n.get("$ref").text(), "#/"); local {
		if first, _, _ := strings.Cut(path, "/"); taken.get(first) != nil {
			n.get("$ref").token, found = "#/$defs/"+movedTo+"/"+path, true
		}
	}
	for _, key := range n.keys {
		found = redirect(n.fields[key], taken) || found
	}
	for _, item := range n.items {
		found = redirect(item, taken) || found
	}
	return found
}
