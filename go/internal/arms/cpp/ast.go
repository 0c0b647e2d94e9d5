package cpp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// maxDump bounds clang's dump of a module, which is some hundred times the size of its source.
const maxDump = 256 << 20

// node is a declaration, a statement or a comment, as -ast-dump=json prints it.
type node struct {
	ID, Kind, Name string
	PreviousDecl   string
	Loc            position
	Range          struct{ Begin, End position }
	Inner          []*node

	Type                                     struct{ QualType string }
	StorageClass                             string
	IsImplicit, Constexpr, ExplicitlyDeleted bool
}

// position is a token of the interface unit.
type position struct {
	Offset, TokLen int
	// ExpansionLoc is set instead for a token that came from a macro.
	ExpansionLoc *position
}

func (p position) start() int {
	if p.ExpansionLoc != nil {
		return p.ExpansionLoc.Offset
	}
	return p.Offset
}

func (p position) end() int {
	if p.ExpansionLoc != nil {
		return p.ExpansionLoc.end()
	}
	return p.Offset + p.TokLen
}

// child returns the first child of one of these kinds, or nil.
func (n *node) child(kinds ...string) *node {
	for _, child := range n.Inner {
		if slices.Contains(kinds, child.Kind) {
			return child
		}
	}
	return nil
}

// subject is what a template declares, and any other declaration itself.
func (n *node) subject() *node {
	if kind, ok := templated[n.Kind]; ok && n.child(kind) != nil {
		return n.child(kind)
	}
	return n
}

var templated = map[string]string{
	"FunctionTemplateDecl": "FunctionDecl", "ClassTemplateDecl": "CXXRecordDecl", "VarTemplateDecl": "VarDecl",
}

// walk visits each declaration at namespace scope below n, with its namespaces as a prefix. private is true for
// those in an anonymous namespace.
func (n *node) walk(prefix string, private bool, visit func(d *node, prefix string, private bool)) {
	for _, d := range n.Inner {
		switch {
		case d.IsImplicit:
		case d.Kind == "LinkageSpecDecl", d.Kind == "ExportDecl":
			d.walk(prefix, private, visit)
		case d.Kind == "NamespaceDecl":
			visit(d, prefix, private)
			d.walk(prefix+d.Name+"::", private || d.Name == "", visit)
		default:
			visit(d, prefix, private)
		}
	}
}

// dump collects clang's output, up to maxDump.
type dump struct {
	text       []byte
	overflowed bool
}

func (d *dump) Write(p []byte) (int, error) {
	if d.overflowed = d.overflowed || len(d.text)+len(p) > maxDump; !d.overflowed {
		d.text = append(d.text, p...)
	}
	return len(p), nil
}

// namespace returns all that the blocks of a module's namespace declare, as the children of one node.
func (d *dump) namespace(key string) (*node, error) {
	if d.overflowed {
		return nil, errModuleTooLarge()
	}
	var all node
	for decoder := json.NewDecoder(bytes.NewReader(d.text)); decoder.More(); {
		var n node
		if err := decoder.Decode(&n); err != nil {
			return nil, fmt.Errorf("reading clang's dump of the module %s: %w", key, err)
		}
		if n.Kind == "NamespaceDecl" && n.Name == key {
			all.Inner = append(all.Inner, n.Inner...)
		}
	}
	return &all, nil
}
