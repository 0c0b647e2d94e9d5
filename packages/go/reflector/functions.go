package main

import (
	"go/ast"
	"go/doc"
	"maps"
	"slices"
	"strings"

	"example.com/gg/internal/language/catalogue"
)

const (
	// failure is what every operation's error holds.
	failure = "core.APIError"
	// unresolved marks an alias until its operation's main binding is known.
	unresolved = "(nothing)"
)

func (r *reflection) function(module string, d *doc.Func) {
	f := catalogue.Function{
		Operation: directive(d.Decl.Doc, "operation"), Module: module, Kind: catalogue.KindFunction, Name: d.Name,
		FQN: module + "." + d.Name, Returns: []string{}, Types: []string{}, Throws: []string{failure},
	}
	if d.Recv != "" {
		f.Kind, f.Receiver = catalogue.KindMethod, module+"."+strings.TrimPrefix(d.Recv, "*")
		f.FQN = f.Receiver + "." + d.Name
	}
	if repeated := directive(d.Decl.Doc, "alias"); repeated != "" {
		f.Operation, f.AliasOf = repeated, unresolved
	}
	c := r.comment(f.FQN, d.Name, d.Doc)
	f.Prose = c.Prose

	signature := catalogue.Signature{Text: r.signature(module, d, &f.Types, &f.Returns), Parameters: []catalogue.Parameter{}}
	for _, field := range d.Decl.Type.Params.List {
		for _, name := range field.Names {
			signature.Parameters = append(signature.Parameters, r.parameter(&f, name.Name, field.Type, c.parameters[name.Name]))
			delete(c.parameters, name.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.parameters)) {
		r.problem(f.FQN, "documents the parameter %q, which it does not take", name)
	}
	f.Signatures = []catalogue.Signature{signature}
	r.Functions = append(r.Functions, f)
}

// signature spells a function with qualified names, and collects the SDK's types that it takes and returns.
func (r *reflection) signature(module string, d *doc.Func, takes, returns *[]string) string {
	head := module + "." + d.Name
	if d.Recv != "" {
		head = "(" + r.fieldList(module, d.Decl.Recv, new([]string)) + ") " + d.Name
	}
	results := r.fieldList(module, d.Decl.Type.Results, returns)
	if strings.Contains(results, " ") {
		results = "(" + results + ")"
	}
	return strings.TrimSpace("func " + head + "(" + r.fieldList(module, d.Decl.Type.Params, takes) + ") " + results)
}

func (r *reflection) fieldList(module string, list *ast.FieldList, named *[]string) string {
	if list == nil {
		return ""
	}
	var groups []string
	for _, field := range list.List {
		var names []string
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
		groups = append(groups, strings.TrimSpace(strings.Join(names, ", ")+" "+r.qualify(module, field.Type, named)))
	}
	return strings.Join(groups, ", ")
}

// parameter describes an argument. A struct is written as a literal, so its fields are arguments by name. One may be
// left out unless its comment opens with "Required."
func (r *reflection) parameter(f *catalogue.Function, name string, expr ast.Expr, description string) catalogue.Parameter {
	p := catalogue.Parameter{Name: name, Type: r.qualify(f.Module, expr, &f.Types), Passed: catalogue.ByPosition, Description: description}
	element, variadic := strings.CutPrefix(p.Type, "...")
	p.Optional = variadic && !required(&p.Description)
	if t := r.lookup(element); t != nil {
		for _, m := range r.fields(element, t, &f.Types) {
			optional := !required(&m.Description)
			p.Fields = append(p.Fields, catalogue.Parameter{
				Name: m.Name, Type: m.Type, Optional: optional, Passed: catalogue.ByName, Description: m.Description,
			})
		}
	}
	return p
}

// required takes the mark off a description, and reports whether it had one.
func required(description *string) (marked bool) {
	*description, marked = strings.CutPrefix(*description, "Required. ")
	return marked
}
