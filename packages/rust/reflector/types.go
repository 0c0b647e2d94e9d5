package main

import (
	"encoding/json"
	"slices"
	"strings"

	"example.com/gg/internal/language/catalogue"
)

// shownTraits are those that change what a program can write with a value.
var shownTraits = []string{"Clone", "Copy", "Debug", "Default", "Display", "Error", "PartialEq", "Eq", "Hash"}

// declaredType describes a struct or an enum, and adds those of its methods that bind an operation.
func (r *reflection) declaredType(d declaration) catalogue.Type {
	t := catalogue.Type{FQN: d.fqn(), Module: d.module, Name: d.Name, Prose: parseComment(d.Docs).Prose}
	member := func(i *item, name, spelled string) {
		t.Members = append(t.Members, catalogue.Member{Name: name, Type: spelled, Description: description(i.Docs)})
	}

	var lines []string
	if enum := d.Inner.Enum; enum != nil {
		for _, variant := range r.crate.items(enum.Variants) {
			payload := r.payload(d.member(variant), &t.Types)
			member(variant, variant.Name, payload)
			if payload != "" {
				payload = "(" + payload + ")"
			}
			lines = append(lines, variant.Name+payload+",")
		}
		t.Declaration = braced("pub enum "+d.Name+enum.Generics.spelled(), lines)
	} else {
		for _, field := range r.fields(d) {
			spelled := r.spell(d, *field.Inner.Field, &t.Types)
			member(field, field.Name, spelled)
			lines = append(lines, "pub "+field.Name+": "+spelled+",")
		}
		t.Declaration = braced("pub struct "+d.Name+d.Inner.Struct.Generics.spelled(), lines)
	}
	if traits := r.traits(d); len(traits) > 0 {
		t.Declaration = "// Implements " + strings.Join(traits, ", ") + "\n" + t.Declaration
	}

	var accessors []string
	for _, m := range r.associated(d) {
		switch {
		case m.Inner.Function == nil:
			r.unsupported(m)
		case isAccessor(m):
			signature := m.Inner.Function.Sig
			result := r.spell(m, *signature.Output, &t.Types)
			member(m.item, m.Name+"()", result)
			accessors = append(accessors, "pub fn "+m.Name+"("+receiver(signature.Inputs[0])+") -> "+result+";")
		default:
			// Left out of the declaration, because a model is shown only the methods that it was granted.
			r.Functions = append(r.Functions, r.method(m))
			t.Methods = append(t.Methods, m.fqn())
		}
	}
	if len(accessors) > 0 {
		t.Declaration += "\n" + braced("impl "+d.Name, accessors)
	}
	return t
}

// isAccessor reports whether a method only reads its value: it takes self alone, cannot fail and names no operation.
func isAccessor(m declaration) bool {
	signature := m.Inner.Function.Sig
	return m.operation() == "" && len(signature.Inputs) == 1 && signature.Inputs[0].Name == "self" &&
		signature.Output != nil && (signature.Output.Path == nil || signature.Output.Path.Path != "Result")
}

// fields returns a struct's public fields.
func (r *reflection) fields(d declaration) []*item {
	var kind struct{ Plain *struct{ Fields []int } }
	if json.Unmarshal(d.Inner.Struct.Kind, &kind) != nil || kind.Plain == nil {
		r.problem(d, "is a struct without named fields")
		return nil
	}
	return r.crate.items(kind.Plain.Fields)
}

// payload spells what a variant holds, if anything.
func (r *reflection) payload(variant declaration, mentioned *[]string) string {
	var kind struct{ Tuple []int }
	if raw := variant.Inner.Variant.Kind; string(raw) != `"plain"` && (json.Unmarshal(raw, &kind) != nil || kind.Tuple == nil) {
		r.problem(variant, "has named fields; give it a struct to hold instead")
	}
	var types []string
	for _, field := range r.crate.items(kind.Tuple) {
		types = append(types, r.spell(variant, *field.Inner.Field, mentioned))
	}
	return strings.Join(types, ", ")
}

func (r *reflection) impls(d declaration) []*item {
	if d.Inner.Enum != nil {
		return r.crate.items(d.Inner.Enum.Impls)
	}
	return r.crate.items(d.Inner.Struct.Impls)
}

// associated returns the public items of a type's own impl blocks.
func (r *reflection) associated(d declaration) []declaration {
	var members []declaration
	for _, block := range r.impls(d) {
		if block.Inner.Impl.Trait == nil {
			for _, i := range r.crate.items(block.Inner.Impl.Items) {
				members = append(members, d.member(i))
			}
		}
	}
	return members
}

// traits returns those of shownTraits that a type implements.
func (r *reflection) traits(d declaration) []string {
	return slices.DeleteFunc(slices.Clone(shownTraits), func(name string) bool {
		return !slices.ContainsFunc(r.impls(d), func(block *item) bool {
			trait := block.Inner.Impl.Trait
			return trait != nil && strings.HasSuffix("::"+trait.Path, "::"+name)
		})
	})
}

func (g generics) spelled() string {
	var names []string
	for _, parameter := range g.Params {
		names = append(names, parameter.Name)
	}
	return angled(names)
}

func braced(head string, lines []string) string {
	if len(lines) == 0 {
		return head + " { /* private fields */ }"
	}
	return head + " {\n    " + strings.Join(lines, "\n    ") + "\n}"
}
