package toolschema

import (
	"fmt"
)

// longestName is the most letters of a union's name that lists all its options.
const longestName = 48

// NamedUnion is the declaration of a union, in a language that has none without a name. Its names are in Pascal case.
type NamedUnion struct {
	ID      string
	Options []Option
}

// Option is one of a union's types, with an identifier that is unique in the union.
type Option struct {
	ID   string
	Type *Type
}

func (p *Printer) nameUnions() {
	p.byShape = map[string]*NamedUnion{}
	for _, named := range p.Types {
		walkFields(named.Fields, p.declare)
	}
	for _, f := range p.Functions {
		f.Result.walk(p.declare)
		walkFields(f.Parameters, p.declare)
	}
}

func (p *Printer) declare(t *Type) {
	if t.Kind != Union || p.byShape[shape(t)] != nil {
		return
	}
	union, options := &NamedUnion{}, newScope(nil)
	options.taken = set(p.spelling.ReservedOptions)
	for _, option := range t.Options {
		union.Options = append(union.Options, Option{options.claim(Pascal, p.label(option)), option})
	}
	name := Join(t.Options, "Or", p.label)
	if len(name) > longestName {
		name = p.label(t.Options[0]) + "OrOther"
	}
	union.ID = p.Claim(name)
	p.unions, p.byShape[shape(t)] = append(p.unions, union), union
}

func (p *Printer) label(t *Type) string {
	switch t.Kind {
	case Record, Enum:
		return t.Named.ID
	case Union:
		return p.byShape[shape(t)].ID
	case Nullable:
		return "Nullable" + p.label(t.Elem)
	}
	kind := Pascal.Spell(string(t.Kind), "")
	if t.Elem != nil {
		return p.label(t.Elem) + kind
	}
	return kind
}

// shape is the same for types that are printed alike.
func shape(t *Type) string {
	switch {
	case t == nil:
		return ""
	case t.Named != nil:
		return fmt.Sprintf("%s:%t", t.Named.ID, t.Recursive)
	}
	return string(t.Kind) + "(" + shape(t.Elem) + Join(t.Options, ",", shape) + ")"
}
