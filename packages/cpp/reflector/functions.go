package main

import (
	"fmt"
	"slices"
	"strings"

	"example.com/gg/internal/language/catalogue"
)

// function adds a function or a member function, or one more overload of it.
func (r *reflection) function(d declaration) {
	f := r.entry(d)
	result, qualifiers := splitFunctionType(d.Type.QualType)
	result, returns := r.qualify(d, result)
	f.Returns = union(f.Returns, returns...)

	signature := catalogue.Signature{Parameters: []catalogue.Parameter{}}
	var spelled []string
	for _, n := range d.Inner {
		if n.Kind == "ParmVarDecl" {
			p, types := r.parameter(d, n)
			f.Types = union(f.Types, types...)
			signature.Parameters = append(signature.Parameters, p)
			spelled = append(spelled, variable(p.Type, p.Name, p.Default))
		}
	}
	signature.Text = fmt.Sprintf("%s %s(%s)%s", result, d.fqn(), strings.Join(spelled, ", "), qualifiers)
	f.Signatures = append(f.Signatures, signature)

	for _, thrown := range d.doc.throws {
		fqn, _ := r.qualify(d, thrown)
		f.Throws = union(f.Throws, fqn)
	}
}

// entry returns the catalogue's entry for a function, which its first overload describes.
func (r *reflection) entry(d declaration) *catalogue.Function {
	operation, isAlias := d.doc.tags["ggop-alias"]
	if !isAlias {
		operation = d.doc.tags["ggop"]
	}
	if i := slices.IndexFunc(r.Functions, func(f catalogue.Function) bool { return f.FQN == d.fqn() }); i >= 0 {
		if first := r.Functions[i].Operation; operation != first {
			r.problem(d, "its overloads name different operations, %q and %q", first, operation)
		}
		return &r.Functions[i]
	}

	f := catalogue.Function{
		Operation: operation, Module: d.module, Kind: catalogue.KindFunction, Name: d.Name, FQN: d.fqn(),
		Prose: d.doc.prose(), Returns: []string{}, Types: []string{}, Throws: []string{},
	}
	if d.Kind == "CXXMethodDecl" {
		f.Kind, f.Receiver = catalogue.KindMethod, d.scope
	}
	if isAlias {
		if main := r.Binding(operation); main != nil {
			f.AliasOf = main.FQN
		} else {
			r.problem(d, "is an alias of %s, which no <ggop> binds", operation)
		}
	}
	r.Functions = append(r.Functions, f)
	return &r.Functions[len(r.Functions)-1]
}

// parameter describes an argument, and lists the SDK's types in it.
func (r *reflection) parameter(function declaration, n *node) (catalogue.Parameter, []string) {
	cppType, types := r.qualify(function, n.Type.QualType)
	initializer := function.header.initializer(n)
	p := catalogue.Parameter{
		Name: n.Name, Type: cppType, Optional: initializer != "", Passed: catalogue.ByPosition, Default: initializer,
		Description: function.doc.params[n.Name],
	}

	// A struct is written with designated initialisers, so its fields are arguments by name.
	record, ok := r.types[strings.TrimRight(strings.TrimPrefix(cppType, "const "), "&")]
	if !ok {
		return p, types
	}
	for _, field := range record.members() {
		if field.Kind != "FieldDecl" {
			continue
		}
		fieldType, fieldTypes := r.qualify(field, field.Type.QualType)
		types = union(types, fieldTypes...)
		p.Fields = append(p.Fields, catalogue.Parameter{
			Name: field.Name, Type: fieldType, Passed: catalogue.ByName, Default: field.header.initializer(field.node),
			Optional:    p.Optional || field.HasInClassInitializer || strings.HasPrefix(fieldType, "std::optional<"),
			Description: field.doc.description(),
		})
	}
	return p, types
}

// splitFunctionType returns what stands before and after the parameters in a type such as "int (char) const".
func splitFunctionType(cppType string) (result, qualifiers string) {
	result, _, _ = strings.Cut(cppType, "(")
	return strings.TrimSpace(result), cppType[strings.LastIndex(cppType, ")")+1:]
}

func variable(cppType, name, initializer string) string {
	if initializer == "" {
		return cppType + " " + name
	}
	return cppType + " " + name + " = " + initializer
}
