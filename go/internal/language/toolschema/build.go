package toolschema

import (
	"fmt"
	"slices"
)

// maxWarnings bounds the warnings about one tool.
const maxWarnings = 10

// Build makes the module of a server's tools. It cannot fail: what it cannot type is a JSON value, with a warning.
func Build(server, description string, tools []Tool, naming Naming) *Module {
	m := &Module{Server: server, Doc: doc(clip(description, maxDoc))}
	var names []*Name
	listed := map[string]Tool{}
	for _, tool := range tools {
		if _, again := listed[tool.Name]; again {
			m.Warnings = append(m.Warnings, fmt.Sprintf("tool %q is listed twice, and the first is used", tool.Name))
			continue
		}
		listed[tool.Name] = tool
		function := &Function{Name: Name{Wire: tool.Name}, Doc: doc(clip(tool.Description, maxDoc))}
		m.Functions, names = append(m.Functions, function), append(names, &function.Name)
	}
	top := newScope(set(naming.Reserved, naming.ReservedInModule))
	top.assign(naming.Function, "", "tool", names)

	for _, function := range m.Functions {
		m.Warnings = append(m.Warnings, function.read(listed[function.Wire])...)
	}
	merge(m.Functions)
	m.Types = order(m.Functions)
	for _, named := range m.Types {
		walkFields(named.Fields, func(t *Type) {
			if t.Recursive {
				t.Named.Recursive = true
			}
		})
	}
	m.name(top, naming)
	return m
}

// read gives a function its parameters and result, and returns the warnings.
func (f *Function) read(tool Tool) (warnings []string) {
	warn := func(path, problem string) {
		warning := fmt.Sprintf("tool %q: %q %s", tool.Name, path, problem)
		if len(warnings) == maxWarnings {
			warning = fmt.Sprintf("tool %q has further warnings", tool.Name)
		}
		if len(warnings) <= maxWarnings && !slices.Contains(warnings, warning) {
			warnings = append(warnings, warning)
		}
	}

	if input := parse(tool.InputSchema); len(tool.InputSchema) > 0 && !input.is(nil) {
		r, at := newReader(input, warn), place{path: "arguments", name: f.ID}
		o := r.object(input, at)
		if stated := input.get("type").text(); o.unreadable || stated != "" && stated != "object" {
			warn(at.path, "cannot be read from the schema, so they are one JSON object")
			f.Open = true
		} else if f.Open = len(o.properties.keys) == 0 && o.further != nil; !f.Open {
			f.Parameters = o.fields()
			r.fill(f.Parameters, o, at)
			r.finish()
		}
	}
	if f.Open {
		f.Parameters = []*Field{{Name: Name{Wire: "values"}, Type: &Type{Kind: Map, Elem: &Type{Kind: JSON}}, Required: true}}
	}

	if output := parse(tool.OutputSchema); len(tool.OutputSchema) > 0 && !output.is(nil) {
		r, at := newReader(output, warn), place{path: "result", name: f.ID + " result"}
		if output == nil {
			f.Result = r.untyped(at, "has no usable schema")
		} else {
			f.Result = r.read(output, at)
			r.finish()
		}
	}
	return warnings
}

// name gives an identifier to everything but the functions, which have theirs.
func (m *Module) name(top *scope, naming Naming) {
	reserved := set(naming.Reserved)
	nameFields := func(c Case, noun string, fields []*Field) {
		var names []*Name
		for _, field := range Listed(fields) {
			names = append(names, &field.Name)
		}
		inner := newScope(reserved)
		inner.assign(c, "", noun, names)
		if rest := RestOf(fields); rest != nil {
			rest.ID = inner.claim(c, c.Spell("extra", noun))
		}
	}
	for _, function := range m.Functions {
		function.Arguments = top.claim(naming.Type, naming.Type.Spell(function.ID+" arguments", "type"))
		nameFields(naming.Parameter, "arg", function.Parameters)
	}
	for _, named := range m.Types {
		named.ID = top.claim(naming.Type, naming.Type.Spell(named.ID, "type"))
		nameFields(naming.Field, "field", named.Fields)
	}
	for _, named := range m.Types {
		var members []*Name
		for i := range named.Members {
			members = append(members, &named.Members[i])
		}
		if naming.FlatMembers {
			top.assign(naming.Member, named.ID, "value", members)
		} else {
			newScope(reserved).assign(naming.Member, "", "value", members)
		}
	}
}
