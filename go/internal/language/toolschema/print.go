package toolschema

import (
	"fmt"
	"slices"
	"strings"
)

// Spelling is how an arm writes types. All but the scalars are formats, in which %s is what the type holds.
type Spelling struct {
	String, Integer, Number, Boolean, JSON string
	List, Map, Nullable                    string
	// Union holds the options, with Or between them. If it is empty, each union gets a name and a declaration.
	Union, Or string
	// Box, if set, holds a Recursive use that is not already on the heap, in a list or a map.
	Box string
	// NullableBox says that a Box may be empty, and so needs no Nullable around it.
	NullableBox bool
	// ListOfChoices, if set, is the List of a Union or a Nullable, and Object is the Map of JSON.
	ListOfChoices, Object string
	// ReservedOptions are the names that no option of a declared union may have.
	ReservedOptions []string
}

// Syntax is how an arm writes each kind of declaration. Union is needed only if the Spelling has none.
type Syntax struct {
	Enum, Record func(*Named)
	Union        func(*NamedUnion)
	Function     func(*Function)
}

// Printer collects the source of one module.
type Printer struct {
	*Module
	spelling Spelling
	out      strings.Builder
	sent     map[*Named]bool
	// names is the module's scope.
	names *scope
	// unions has one declaration for all the unions with the same options.
	unions  []*NamedUnion
	byShape map[string]*NamedUnion
}

// NewPrinter returns a printer that has written nothing yet.
func NewPrinter(module *Module, spelling Spelling) *Printer {
	p := &Printer{Module: module, spelling: spelling, sent: map[*Named]bool{}, names: newScope(nil)}
	for _, f := range module.Functions {
		p.names.taken[f.ID], p.names.taken[f.Arguments] = true, true
		walkFields(f.Parameters, p.markSent)
	}
	for _, named := range module.Types {
		p.names.taken[named.ID] = true
		for _, member := range named.Members {
			p.names.taken[member.ID] = true
		}
	}
	if spelling.Union == "" {
		p.nameUnions()
	}
	return p
}

// Walk writes the types, the declared unions and then the functions, each after a blank line.
func (p *Printer) Walk(syntax Syntax) {
	for _, named := range p.Types {
		if p.Printf("\n"); named.Kind == Enum {
			syntax.Enum(named)
		} else {
			syntax.Record(named)
		}
	}
	for _, union := range p.unions {
		p.Printf("\n")
		syntax.Union(union)
	}
	for _, f := range p.Functions {
		p.Printf("\n")
		syntax.Function(f)
	}
}

// Printf adds to the source.
func (p *Printer) Printf(format string, args ...any) { fmt.Fprintf(&p.out, format, args...) }

// Comment adds paragraphs to the source, with the prefix before each line.
func (p *Printer) Comment(prefix string, paragraphs ...string) {
	p.out.WriteString(Comment(prefix, Paragraphs(paragraphs...)))
}

// Source returns all that was written.
func (p *Printer) Source() string { return p.out.String() }

// Type spells a type.
func (p *Printer) Type(t *Type) string { return p.spell(t, true) }

// OrNull spells a type that holds a t or nothing.
func (p *Printer) OrNull(t *Type) string { return p.Type(&Type{Kind: Nullable, Elem: t}) }

// spell is told by inline that the value lies within a record, not on the heap.
func (p *Printer) spell(t *Type, inline bool) string {
	switch s := &p.spelling; {
	case t.Recursive && inline && s.Box != "":
		return fmt.Sprintf(s.Box, t.Named.ID)
	case t.Named != nil:
		return t.Named.ID
	case t.Kind == List && s.ListOfChoices != "" && (t.Elem.Kind == Union || t.Elem.Kind == Nullable):
		return fmt.Sprintf(s.ListOfChoices, p.spell(t.Elem, false))
	case t.Kind == List:
		return fmt.Sprintf(s.List, p.spell(t.Elem, false))
	case t.Kind == Map && s.Object != "" && t.Elem.Kind == JSON:
		return s.Object
	case t.Kind == Map:
		return fmt.Sprintf(s.Map, p.spell(t.Elem, false))
	case t.Kind == Nullable && s.NullableBox && t.Elem.Recursive:
		return p.Type(t.Elem)
	case t.Kind == Nullable:
		return fmt.Sprintf(s.Nullable, p.spell(t.Elem, inline))
	case t.Kind == Union && s.Union == "":
		return p.byShape[shape(t)].ID
	case t.Kind == Union:
		// Types that differ may be spelled alike.
		var options []string
		for _, option := range t.Options {
			if text := p.Type(option); !slices.Contains(options, text) {
				options = append(options, text)
			}
		}
		return fmt.Sprintf(s.Union, strings.Join(options, s.Or))
	default:
		return map[Kind]string{String: s.String, Integer: s.Integer, Number: s.Number, Boolean: s.Boolean, JSON: s.JSON}[t.Kind]
	}
}

// Claim returns a name like the given one that nothing in the module has.
func (p *Printer) Claim(name string) string { return p.names.claim(Pascal, name) }

// Overlapping names the form of a function that returns before its call ends, for a language in snake case.
func (p *Printer) Overlapping(f *Function) string {
	return p.Claim(strings.TrimSuffix(f.ID, "_") + "_async")
}

// Sent says whether a type can be part of an argument.
func (p *Printer) Sent(named *Named) bool { return p.sent[named] }

func (p *Printer) markSent(t *Type) {
	if t.Named != nil && !p.sent[t.Named] {
		p.sent[t.Named] = true
		walkFields(t.Named.Fields, p.markSent)
	}
}
