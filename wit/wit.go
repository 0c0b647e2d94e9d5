// Package wit reads what wasm-tools has parsed, for the build's generators. defs.bzl makes that file.
package wit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
)

// Package is a WIT file's interfaces, in its order.
type Package struct {
	Name       string
	Interfaces []Interface
}

// Interface is some functions, in their order.
type Interface struct {
	Name      string
	Functions []Function
}

// Function is one of an interface. Its Result is nil if it returns nothing.
type Function struct {
	Name   string
	Params []Member
	Result *Type
}

// Type is a type with all that it refers to. An alias is the very Type that it stands for.
type Type struct {
	// Kind is WIT's keyword, such as u32, list or record.
	Kind string
	// Interface and Name say where and as what it is declared, if it is.
	Interface, Name string
	// Members are a record's fields, a list's element, or the cases of an enum, variant or result. An option has only "some".
	Members []Member
}

// Member is a field, a parameter or a case. A case's Type may be nil.
type Member struct {
	Name string
	Type *Type
}

// document is wasm-tools' JSON. It refers to a type by a keyword or by its index, and lists each before its first use.
type document struct {
	Packages   []struct{ Name string }
	Interfaces []struct {
		Name      string
		Functions json.RawMessage
	}
	Types []struct {
		Name  string
		Owner struct{ Interface *int }
		Kind  json.RawMessage
	}

	resolved []*Type
}

type member struct {
	Name string
	Type any
}

// Read reads the file of a parsed_wit target.
func Read(path string) (*Package, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var d document
	if err := json.Unmarshal(data, &d); err != nil {
		return nil, err
	}
	for _, declared := range d.Types {
		t, alias, err := d.declare(declared.Kind)
		if err != nil {
			return nil, fmt.Errorf("the type %q: %w", declared.Name, err)
		}
		if owner := declared.Owner.Interface; owner != nil && !alias {
			t.Interface, t.Name = d.Interfaces[*owner].Name, declared.Name
		}
		d.resolved = append(d.resolved, t)
	}
	parsed := &Package{Name: d.Packages[0].Name}
	for _, each := range d.Interfaces {
		functions, err := d.functions(each.Functions)
		if err != nil {
			return nil, err
		}
		parsed.Interfaces = append(parsed.Interfaces, Interface{each.Name, functions})
	}
	return parsed, nil
}

func (d *document) declare(kind json.RawMessage) (t *Type, alias bool, err error) {
	var k struct {
		Type, List, Option any
		Record             *struct{ Fields []member }
		Enum, Variant      *struct{ Cases []member }
		Result             *struct{ OK, Err any }
	}
	switch err := json.Unmarshal(kind, &k); {
	case err != nil:
	case k.Type != nil:
		return d.lookUp(k.Type), true, nil
	case k.List != nil:
		return &Type{Kind: "list", Members: d.members(member{"item", k.List})}, false, nil
	case k.Option != nil:
		return &Type{Kind: "option", Members: d.members(member{"some", k.Option})}, false, nil
	case k.Record != nil:
		return &Type{Kind: "record", Members: d.members(k.Record.Fields...)}, false, nil
	case k.Enum != nil:
		return &Type{Kind: "enum", Members: d.members(k.Enum.Cases...)}, false, nil
	case k.Variant != nil:
		return &Type{Kind: "variant", Members: d.members(k.Variant.Cases...)}, false, nil
	case k.Result != nil:
		return &Type{Kind: "result", Members: d.members(member{"ok", k.Result.OK}, member{"err", k.Result.Err})}, false, nil
	}
	return nil, false, fmt.Errorf("no guest has a form for %s", kind)
}

func (d *document) lookUp(reference any) *Type {
	switch r := reference.(type) {
	case string:
		return &Type{Kind: r}
	case float64:
		return d.resolved[int(r)]
	}
	return nil
}

func (d *document) members(list ...member) (members []Member) {
	for _, m := range list {
		members = append(members, Member{m.Name, d.lookUp(m.Type)})
	}
	return members
}

// functions reads an object by its tokens, to keep its order.
func (d *document) functions(object json.RawMessage) (functions []Function, err error) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	for _, err = decoder.Token(); err == nil && decoder.More(); {
		var f struct {
			Name   string
			Params []member
			Result any
		}
		if _, err = decoder.Token(); err == nil {
			err = decoder.Decode(&f)
		}
		functions = append(functions, Function{f.Name, d.members(f.Params...), d.lookUp(f.Result)})
	}
	return functions, err
}
