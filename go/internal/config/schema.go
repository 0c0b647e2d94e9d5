package config

import (
	"encoding/json"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
)

// Schema describes the file. It holds every rule about one setting, but none about two.
func Schema() (*jsonschema.Schema, error) {
	schema, err := jsonschema.For[Config](nil)
	if err != nil {
		return nil, err
	}
	schema.Schema, schema.Title = "https://json-schema.org/draft/2020-12/schema", "gg configuration"
	return schema, annotate(schema, reflect.TypeFor[Config](), field{}, reflect.ValueOf(*Default()))
}

// annotate adds what the tags say, and the default if there is one.
func annotate(s *jsonschema.Schema, t reflect.Type, f field, initial reflect.Value) (err error) {
	switch t.Kind() {
	case reflect.Pointer:
		required := s.Required
		err = annotate(s, t.Elem(), f, reflect.Value{})
		s.Required = required
		return err
	case reflect.Struct:
		return annotateSection(s, t, f, initial)
	case reflect.Map:
		return annotate(s.AdditionalProperties, t.Elem(), f, reflect.Value{})
	case reflect.Slice:
		s.Type, s.Types, s.MaxItems = "array", nil, new(maxItems)
		err = annotate(s.Items, t.Elem(), f, reflect.Value{})
	default:
		s.Minimum, s.Maximum = f.bound("min"), f.bound("max")
		s.ExclusiveMinimum, s.ExclusiveMaximum = f.bound("above"), f.bound("below")
		_, known := f.choices()
		for _, choice := range known {
			s.Enum = append(s.Enum, choice)
		}
	}
	if err == nil && initial.IsValid() && !(f.optional && initial.IsZero()) {
		s.Default, err = json.Marshal(initial.Interface())
	}
	return err
}

func annotateSection(s *jsonschema.Schema, t reflect.Type, f field, initial reflect.Value) error {
	s.Required = nil
	if f.Tag.Get("short") != "" {
		s.Type, s.Types = "", []string{"string", "object"}
	}
	for _, inner := range fieldsOf(t) {
		var value reflect.Value
		if initial.IsValid() {
			value = initial.FieldByIndex(inner.Index)
		}
		if err := annotate(s.Properties[inner.key], inner.Type, inner, value); err != nil {
			return err
		}
	}
	return nil
}
