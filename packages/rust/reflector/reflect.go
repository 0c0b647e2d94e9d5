package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/gg/internal/language/catalogue"
	"example.com/gg/signatures/libraryset"
)

// declaration is a public item, and its place in the SDK.
type declaration struct {
	*item
	module string
	// scope is the module or the type that holds the item.
	scope string
}

func (d declaration) fqn() string { return d.scope + "::" + d.Name }

func (d declaration) member(i *item) declaration { return declaration{i, d.module, d.fqn()} }

// reflection builds a catalogue. It reports what only Rust can get wrong, and leaves the rest to catalogue.Validate.
type reflection struct {
	catalogue.Catalogue
	crate    *crate
	types    map[int]declaration // By rustdoc's id.
	problems []error
}

func (r *reflection) problem(d declaration, problem string) {
	r.problems = append(r.problems, fmt.Errorf("%s: %s", d.fqn(), problem))
}

func (r *reflection) unsupported(d declaration) {
	r.problem(d, "a catalogue has no place for this kind of item; make it private or #[doc(hidden)]")
}

func reflectSDK(rustdoc, root, bindings, librarySet string) (*catalogue.Catalogue, error) {
	libraries, err := libraryset.Read(librarySet)
	if err != nil {
		return nil, err
	}
	c, err := document(rustdoc, root, bindings)
	if err != nil {
		return nil, err
	}
	r := reflection{crate: c, types: map[int]declaration{}, Catalogue: catalogue.Catalogue{
		Schema:        catalogue.Schema,
		Language:      "rust",
		GeneratedFrom: "rustdoc's JSON of the crate gg",
		Libraries:     libraries,
	}}

	var functions, types []declaration
	for _, d := range r.modules() {
		switch {
		case d.Inner.Function != nil:
			functions = append(functions, d)
		case d.Inner.Struct != nil || d.Inner.Enum != nil:
			types = append(types, d)
			r.types[d.ID] = d
		default:
			r.unsupported(d)
		}
	}
	// Functions come first, so that a type's methods find their main bindings. Rust has no optional arguments, so a
	// later function may repeat an operation with more of them.
	for _, d := range functions {
		f := r.function(d)
		if main := r.Binding(f.Operation); main != nil {
			f.AliasOf = main.FQN
		}
		r.Functions = append(r.Functions, f)
	}
	for _, d := range types {
		r.Types = append(r.Types, r.declaredType(d))
	}
	return &r.Catalogue, errors.Join(r.problems...)
}

// modules adds the crate's modules and returns what they declare.
func (r *reflection) modules() []declaration {
	var declarations []declaration
	for _, i := range r.crate.items(r.crate.Index[r.crate.Root].Inner.Module.Items) {
		d := declaration{i, i.Name, "gg"}
		if i.Inner.Module == nil {
			if i.Inner.Use == nil {
				r.unsupported(d)
			}
			continue
		}
		r.Modules = append(r.Modules, catalogue.Module{
			ID: d.Name, Path: d.fqn(), Prose: parseComment(d.Docs).Prose, Import: "use " + d.fqn() + ";",
		})
		for _, member := range r.crate.items(i.Inner.Module.Items) {
			declarations = append(declarations, d.member(member))
		}
	}
	return declarations
}

// spell writes a type, with the SDK's names in full, and adds those to mentioned.
func (r *reflection) spell(d declaration, t rustType, mentioned *[]string) string {
	var parts []string
	switch {
	case t.Primitive != "":
		return t.Primitive
	case t.Slice != nil:
		return "[" + r.spell(d, *t.Slice, mentioned) + "]"
	case t.Tuple != nil:
		for _, element := range *t.Tuple {
			parts = append(parts, r.spell(d, element, mentioned))
		}
		return "(" + strings.Join(parts, ", ") + ")"
	case t.Reference != nil:
		prefix := "&"
		if t.Reference.Lifetime != "" {
			prefix += t.Reference.Lifetime + " "
		}
		if t.Reference.IsMutable {
			prefix += "mut "
		}
		return prefix + r.spell(d, t.Reference.Type, mentioned)
	case t.Path != nil:
		name := t.Path.Path
		if own, ok := r.types[t.Path.ID]; ok {
			name = own.fqn()
			if !slices.Contains(*mentioned, name) {
				*mentioned = append(*mentioned, name)
			}
		}
		for _, argument := range t.Path.Args.AngleBracketed.Args {
			if argument.Type != nil {
				parts = append(parts, r.spell(d, *argument.Type, mentioned))
			} else {
				parts = append(parts, argument.Lifetime)
			}
		}
		return name + angled(parts)
	}
	r.problem(d, "has a type that the reflector cannot spell, such as a generic one")
	return "_"
}

func angled(arguments []string) string {
	if len(arguments) == 0 {
		return ""
	}
	return "<" + strings.Join(arguments, ", ") + ">"
}
