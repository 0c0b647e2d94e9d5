package toolbox

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"example.com/gg/internal/language/catalogue"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/wire"
	"example.com/gg/internal/sdk"
)

// parameter is an operation's argument, or a field of one.
type parameter struct {
	name, description string
	goType            reflect.Type
	optional          bool
	// hidden marks one that holds source code. It is not on offer, and is never passed.
	hidden bool
	// cases are an enum's, in snake case.
	cases []string
}

func isEdit(t reflect.Type) bool { return t == reflect.TypeFor[wire.Edit]() }

func isEnum(t reflect.Type) bool { return t.Kind() == reflect.String && t != reflect.TypeFor[string]() }

func snake(witName string) string { return strings.ReplaceAll(witName, "-", "_") }

func parametersOf(row operation.Row, function *catalogue.Function, words *catalogue.Catalogue) ([]parameter, error) {
	var documented []catalogue.Parameter
	for _, p := range function.Signatures[0].Parameters {
		documented = append(append(documented, p.Fields...), p)
	}
	var parameters []parameter
	for i, name := range strings.Fields(row.Arguments) {
		t := sdk.MethodOf(row).Params()[i]
		p := parameter{name: name, goType: t, optional: t.Kind() == reflect.Pointer || isEdit(t), hidden: name == "code" || name == "on_use"}
		var declared catalogue.Parameter
		if at := slices.IndexFunc(documented, func(d catalogue.Parameter) bool { return fold(d.Name) == fold(name) }); at >= 0 {
			declared = documented[at]
		}
		// The boundary has no optional list or switch, but the SDKs let some be left out.
		p.description, p.optional = plain(declared.Description), p.optional || (t.Kind() == reflect.Slice || t.Kind() == reflect.Bool) && declared.Optional
		if isEnum(t) || t.Kind() == reflect.Pointer && isEnum(t.Elem()) {
			if p.cases = casesOf(declared, function, words); p.cases == nil {
				return nil, fmt.Errorf("the catalogue of %s does not list the values of %s", words.Language, name)
			}
		}
		parameters = append(parameters, p)
	}
	return parameters, nil
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func casesOf(declared catalogue.Parameter, function *catalogue.Function, words *catalogue.Catalogue) (cases []string) {
	for _, t := range words.Types {
		if slices.Contains(function.Types, t.FQN) && strings.Contains(declared.Type, t.Name) {
			for _, member := range t.Members {
				cases = append(cases, snakeCase(strings.Trim(member.Name, `"`)))
			}
		}
	}
	return cases
}

func fieldsOf(record reflect.Type) (fields []parameter) {
	for _, field := range wire.Fields(record) {
		fields = append(fields, parameter{name: snake(field.Name), goType: field.Type, optional: field.Type.Kind() == reflect.Pointer})
	}
	return fields
}

// objectSchema uses no reference and no anyOf, which not every server takes.
func objectSchema(parameters []parameter) *jsonschema.Schema {
	object := &jsonschema.Schema{
		Type: "object", Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	for _, p := range parameters {
		if p.hidden {
			continue
		}
		property := schemaOf(p.goType)
		property.Description = p.description
		for _, name := range p.cases {
			property.Enum = append(property.Enum, name)
		}
		object.Properties[p.name], object.PropertyOrder = property, append(object.PropertyOrder, p.name)
		if !p.optional {
			object.Required = append(object.Required, p.name)
		}
	}
	return object
}

func schemaOf(t reflect.Type) *jsonschema.Schema {
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Slice:
		return &jsonschema.Schema{Type: "array", Items: schemaOf(t.Elem())}
	case reflect.Struct:
		if isEdit(t) {
			return &jsonschema.Schema{Types: []string{"string", "null"}}
		}
		return objectSchema(fieldsOf(t))
	case reflect.String:
		return &jsonschema.Schema{Type: "string"}
	case reflect.Bool:
		return &jsonschema.Schema{Type: "boolean"}
	case reflect.Float64:
		return &jsonschema.Schema{Type: "number"}
	}
	return &jsonschema.Schema{Type: "integer"}
}
