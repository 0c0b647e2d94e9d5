// Package nominal adds to a module what an arm needs if its unions must be declared, as Rust's and Go's must.
package nominal

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/gg/internal/language/toolschema"
)

// longestName is the most letters of a union's name that lists all its options.
const longestName = 48

// Union is the declaration of a union.
type Union struct {
	ID      string
	Options []Option
}

// Option is one of a union's types, with an identifier that is unique in the union.
type Option struct {
	ID   string
	Type *toolschema.Type
}

// Module is a module with its unions named, in Pascal case.
type Module struct {
	*toolschema.Module
	// Unions has one declaration for all the uses with the same options.
	Unions []*Union

	byShape map[string]*Union
	taken   map[string]bool
	sent    map[*toolschema.Named]bool
	out     strings.Builder
}

// Of names the unions of a module.
func Of(module *toolschema.Module) *Module {
	m := &Module{Module: module, byShape: map[string]*Union{}, taken: map[string]bool{}, sent: map[*toolschema.Named]bool{}}
	for _, f := range m.Functions {
		m.taken[f.ID], m.taken[f.Arguments] = true, true
	}
	for _, named := range m.Types {
		m.taken[named.ID] = true
		for _, member := range named.Members {
			m.taken[member.ID] = true
		}
	}
	for _, named := range m.Types {
		for _, field := range named.Fields {
			visit(field.Type, m.declare)
		}
	}
	for _, f := range m.Functions {
		visit(f.Result, m.declare)
		for _, parameter := range f.Parameters {
			visit(parameter.Type, m.declare)
			visit(parameter.Type, m.markSent)
		}
	}
	return m
}

// Union returns the declaration of a union.
func (m *Module) Union(t *toolschema.Type) *Union { return m.byShape[shape(t)] }

// Claim returns a name like the given one that nothing in the module has.
func (m *Module) Claim(name string) string { return claim(m.taken, name) }

// Sent says whether a type can be part of an argument.
func (m *Module) Sent(named *toolschema.Named) bool { return m.sent[named] }

// Given returns the type of what a field holds when it is there. An optional one loses its null where that says no more
// than its absence does: if the field is never sent, or null is its default.
func Given(field *toolschema.Field, sent bool) *toolschema.Type {
	if !field.Required && field.Type.Kind == toolschema.Nullable && (!sent || field.DefaultsToNull) {
		return field.Type.Elem
	}
	return field.Type
}

// visit goes through a type, innermost first, but not into the fields of records.
func visit(t *toolschema.Type, do func(*toolschema.Type)) {
	if t == nil {
		return
	}
	visit(t.Elem, do)
	for _, option := range t.Options {
		visit(option, do)
	}
	do(t)
}

func (m *Module) markSent(t *toolschema.Type) {
	if t.Named == nil || m.sent[t.Named] {
		return
	}
	m.sent[t.Named] = true
	for _, field := range t.Named.Fields {
		visit(field.Type, m.markSent)
	}
}

func (m *Module) declare(t *toolschema.Type) {
	if t.Kind != toolschema.Union || m.Union(t) != nil {
		return
	}
	union := &Union{}
	// Self is a keyword in Rust, and a union has the method in Go.
	taken := map[string]bool{"Self": true, "MarshalJSON": true}
	var labels []string
	for _, option := range t.Options {
		labels = append(labels, m.label(option))
		union.Options = append(union.Options, Option{claim(taken, m.label(option)), option})
	}
	name := strings.Join(labels, "Or")
	if len(name) > longestName {
		name = labels[0] + "OrOther"
	}
	union.ID = claim(m.taken, name)
	m.Unions, m.byShape[shape(t)] = append(m.Unions, union), union
}

func (m *Module) label(t *toolschema.Type) string {
	switch t.Kind {
	case toolschema.Record, toolschema.Enum:
		return t.Named.ID
	case toolschema.Union:
		return m.Union(t).ID
	case toolschema.Nullable:
		return "Nullable" + m.label(t.Elem)
	}
	kind := toolschema.Pascal.Spell(string(t.Kind), "")
	if t.Elem != nil {
		return m.label(t.Elem) + kind
	}
	return kind
}

func claim(taken map[string]bool, name string) string {
	id := name
	for n := 2; taken[id]; n++ {
		id = name + strconv.Itoa(n)
	}
	taken[id] = true
	return id
}

// shape is the same for types that are printed alike.
func shape(t *toolschema.Type) string {
	switch {
	case t == nil:
		return ""
	case t.Named != nil:
		return fmt.Sprintf("%s:%t", t.Named.ID, t.Recursive)
	}
	inner := shape(t.Elem)
	for _, option := range t.Options {
		inner += shape(option) + ","
	}
	return string(t.Kind) + "(" + inner + ")"
}
