package main

import (
	"fmt"
	"go/ast"
	"go/doc"
	"go/types"
	"slices"
	"strings"

	"example.com/gg/internal/language/catalogue"
)

// declaredType adds a type with its fields or constants. The methods that bind operations are left out of the
// declaration, because a model is shown only those that it was granted.
func (r *reflection) declaredType(module string, d *doc.Type) {
	t := catalogue.Type{FQN: module + "." + d.Name, Module: module, Name: d.Name}
	t.Prose = r.comment(t.FQN, d.Name, d.Doc).Prose
	t.Members = r.fields(t.FQN, d, &t.Types)
	if _, ok := definition(d).(*ast.StructType); !ok {
		t.Declaration = "type " + d.Name + " " + r.qualify(module, definition(d), &t.Types)
	} else if t.Members == nil {
		t.Declaration = "type " + d.Name + " struct{ /* unexported */ }"
	} else {
		t.Declaration = "type " + d.Name + " struct {\n"
		for _, m := range t.Members {
			t.Declaration += "\t" + m.Name + " " + m.Type + "\n"
		}
		t.Declaration += "}"
	}
	r.constants(&t, d)

	if module == shared {
		for _, f := range inOrder(slices.Concat(d.Funcs, d.Methods)) {
			name := f.Name
			if f.Recv == "" {
				name = module + "." + name
			}
			t.Declaration += "\n" + r.signature(module, f, new([]string), new([]string))
			t.Members = append(t.Members, catalogue.Member{Name: name + "()", Description: r.description(t.FQN, f.Name, f.Doc)})
		}
	} else {
		for _, method := range d.Methods {
			t.Methods = append(t.Methods, t.FQN+"."+method.Name)
		}
	}
	r.Types = append(r.Types, t)
}

func definition(d *doc.Type) ast.Expr { return d.Decl.Specs[0].(*ast.TypeSpec).Type }

// fields describes a struct's exported fields, and adds the SDK's types in them to named.
func (r *reflection) fields(fqn string, d *doc.Type, named *[]string) (members []catalogue.Member) {
	record, ok := definition(d).(*ast.StructType)
	if !ok {
		return nil
	}
	module, _, _ := strings.Cut(fqn, ".")
	for _, field := range record.Fields.List {
		if field.Names == nil {
			r.problem(fqn, "its embedded field cannot be shown")
		}
		for _, name := range field.Names {
			members = append(members, catalogue.Member{
				Name: name.Name, Type: r.qualify(module, field.Type, named), Description: r.description(fqn, name.Name, field.Doc.Text()),
			})
		}
	}
	return members
}

func (r *reflection) constants(t *catalogue.Type, d *doc.Type) {
	for _, group := range d.Consts {
		t.Declaration += "\nconst (\n"
		for _, spec := range group.Decl.Specs {
			constant := spec.(*ast.ValueSpec)
			name := constant.Names[0].Name
			if len(constant.Values) != 1 {
				r.problem(t.FQN, "the constant %s needs a line and a value of its own", name)
				continue
			}
			t.Declaration += fmt.Sprintf("\t%s %s = %s\n", name, d.Name, types.ExprString(constant.Values[0]))
			t.Members = append(t.Members, catalogue.Member{Name: t.Module + "." + name, Description: r.description(t.FQN, name, constant.Doc.Text())})
		}
		t.Declaration += ")"
	}
}
