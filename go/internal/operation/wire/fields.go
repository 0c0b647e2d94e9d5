package wire

import (
	"reflect"
	"regexp"
	"strings"
)

// Field is a record's field or a variant's case.
type Field struct {
	// Name is the WIT name.
	Name  string
	Index int
	Type  reflect.Type
}

// IsVariant reports whether the struct t embeds Variant.
func IsVariant(t reflect.Type) bool {
	return t.NumField() > 0 && t.Field(0).Type == reflect.TypeFor[Variant]()
}

// Fields lists the exported fields of the struct t that cross the boundary.
func Fields(t reflect.Type) []Field {
	var fields []Field
	for field := range t.Fields() {
		if field.IsExported() && !field.Anonymous {
			fields = append(fields, Field{Name: kebab(field.Name), Index: field.Index[0], Type: field.Type})
		}
	}
	return fields
}

var wordBoundary = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func kebab(name string) string { return strings.ToLower(wordBoundary.ReplaceAllString(name, "$1-$2")) }
