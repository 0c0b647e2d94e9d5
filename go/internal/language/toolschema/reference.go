package toolschema

import (
	"net/url"
	"strconv"
	"strings"
)

// document is a whole schema, within which references are followed. Nothing is ever fetched.
type document struct {
	root *node
	// labelled holds each schema that has an $id, and by #NAME each that has an $anchor.
	labelled map[string]*node
}

func newDocument(root *node) document {
	d := document{root, map[string]*node{}}
	if root != nil {
		d.index(root)
	}
	return d
}

func (d document) index(n *node) {
	if id := n.get("$id").text(); id != "" {
		d.labelled[id] = n
	}
	if anchor := n.get("$anchor").text(); anchor != "" {
		d.labelled["#"+anchor] = n
	}
	for _, key := range n.keys {
		d.index(n.fields[key])
	}
	for _, item := range n.items {
		d.index(item)
	}
}

// resolve follows a JSON pointer, an anchor or an id, and returns nil if it dangles. It also returns the name of the
// definition, if that is what the reference leads to.
func (d document) resolve(reference *node) (target *node, name string) {
	id, fragment, local := strings.Cut(reference.text(), "#")
	if target = d.labelled[id]; id == "" && local {
		target = d.root
	}
	if unescaped, err := url.PathUnescape(fragment); err == nil {
		fragment = unescaped
	}
	if target != nil && fragment != "" && fragment[0] != '/' {
		return d.labelled["#"+fragment], fragment
	}
	parent := ""
	for _, step := range strings.Split(fragment, "/")[1:] {
		step = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
		if index, err := strconv.Atoi(step); err == nil && index >= 0 && index < len(target.list()) {
			target = target.items[index]
		} else {
			target = target.get(step)
		}
		name = ""
		if parent == "$defs" || parent == "definitions" || parent == "schemas" {
			name = step
		}
		parent = step
	}
	return target, name
}
