package toolschema

import (
	"fmt"
	"slices"
	"strings"
)

// walk visits a type and those within it, without entering a Named.
func (t *Type) walk(visit func(*Type)) {
	if t == nil {
		return
	}
	t.Elem.walk(visit)
	for _, option := range t.Options {
		option.walk(visit)
	}
	visit(t)
}

func walkFields(fields []*Field, visit func(*Type)) {
	for _, field := range fields {
		field.Type.walk(visit)
	}
}

// order lists the types that the functions use, each after those that it needs, and marks the uses that close a cycle.
func order(functions []*Function) []*Named {
	var types []*Named
	complete := map[*Named]bool{}
	var visit func(*Type)
	visit = func(t *Type) {
		if t.Named == nil {
			return
		}
		done, met := complete[t.Named]
		if t.Recursive = met && !done; !met {
			complete[t.Named] = false
			walkFields(t.Named.Fields, visit)
			complete[t.Named], types = true, append(types, t.Named)
		}
	}
	for _, function := range functions {
		walkFields(function.Parameters, visit)
		function.Result.walk(visit)
	}
	return types
}

// merge makes one type of those with the same suggested name and the same shape. Each schema repeats the definitions
// that it needs, and a program should be able to pass one tool's result to another.
func merge(functions []*Function) {
	types := order(functions)
	// All start in one class, and classes split until no two members differ.
	class, count := map[*Named]*Named{}, 0
	for {
		first, next := map[string]*Named{}, map[*Named]*Named{}
		for _, named := range types {
			shape := shapeOf(named, class)
			if first[shape] == nil {
				first[shape] = named
			}
			next[named] = first[shape]
		}
		if class = next; len(first) == count {
			break
		}
		count = len(first)
	}

	replace := func(t *Type) {
		t.Named = class[t.Named]
		var options []*Type
		for _, option := range t.Options {
			if !slices.ContainsFunc(options, option.equal) {
				options = append(options, option)
			}
		}
		if t.Options = options; len(options) == 1 {
			*t = *options[0]
		}
	}
	for _, named := range types {
		walkFields(named.Fields, replace)
	}
	for _, function := range functions {
		walkFields(function.Parameters, replace)
		function.Result.walk(replace)
	}
}

func shapeOf(named *Named, class map[*Named]*Named) string {
	var shape strings.Builder
	fmt.Fprintf(&shape, "%q %q", named.ID, named.Members)
	for _, field := range named.Fields {
		fmt.Fprintf(&shape, " %q %t %t %t", field.Wire, field.Required, field.DefaultsToNull, field.Rest)
		field.Type.walk(func(t *Type) { fmt.Fprintf(&shape, " %s %d %p", t.Kind, len(t.Options), class[t.Named]) })
	}
	return shape.String()
}
