package toolbox

import (
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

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

func parametersOf(row operation.Row) (parameters []parameter) {
	for i, t := range sdk.MethodOf(row).Params() {
		a := row.Arguments[i]
		parameters = append(parameters, parameter{
			name: a.Name, description: a.Control, goType: t, cases: a.Cases,
			optional: t.Kind() == reflect.Pointer || isEdit(t) || a.Optional, hidden: a.Control == "",
		})
	}
	return parameters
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
