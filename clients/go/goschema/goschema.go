// Package goschema describes, as a JSON Schema, what encoding/json makes of a Go type.
// Unlike jsonschema.For, it keeps the names of structs, allows recursive ones, and makes no list nullable.
package goschema

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
)

const definitions = "#/$defs/"

// Schema is the schema of one type.
type Schema struct {
	JSON json.RawMessage
	root *jsonschema.Schema
	defs map[string]*jsonschema.Schema
	// names holds each named struct's key in defs, and open the other types that are being described.
	names map[reflect.Type]string
	open  map[reflect.Type]bool
}

// For describes a type. Its error names the field that JSON cannot hold.
func For(t reflect.Type) (_ *Schema, err error) {
	s := &Schema{defs: map[string]*jsonschema.Schema{}, names: map[reflect.Type]string{}, open: map[reflect.Type]bool{}}
	if s.root, err = s.describe(t); err != nil {
		return nil, err
	}
	// A struct's own fields stand at the top, where a tool's parameters are looked for.
	top := *s.follow(s.root)
	top.Defs = s.defs
	s.JSON, err = json.Marshal(&top)
	return s, err
}

// IsObject says whether every value of the type is a JSON object.
func (s *Schema) IsObject() bool { return s.follow(s.root).Type == "object" }

func (s *Schema) follow(schema *jsonschema.Schema) *jsonschema.Schema {
	if name, ok := strings.CutPrefix(schema.Ref, definitions); ok {
		return s.defs[name]
	}
	return schema
}

func implements[Interface any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[Interface]())
}

func (s *Schema) describe(t reflect.Type) (*jsonschema.Schema, error) {
	kind := t.Kind()
	switch ownJSON := implements[json.Marshaler](t) || implements[json.Unmarshaler](t); {
	case t == reflect.TypeFor[time.Time]():
		return &jsonschema.Schema{Type: "string", Format: "date-time"}, nil
	case t == reflect.TypeFor[json.Number]():
		return &jsonschema.Schema{Type: "number"}, nil
	case ownJSON, kind == reflect.Interface:
		return &jsonschema.Schema{}, nil
	case implements[encoding.TextMarshaler](t), implements[encoding.TextUnmarshaler](t):
		return &jsonschema.Schema{Type: "string"}, nil
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && !implements[encoding.TextMarshaler](t.Elem()):
		return &jsonschema.Schema{Type: "string", ContentEncoding: "base64"}, nil
	case kind == reflect.Struct:
		return s.refer(t)
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
		return s.container(t)
	}
	scalar, err := jsonschema.ForType(t, nil)
	if err != nil {
		return nil, fmt.Errorf("JSON cannot hold %s", t)
	}
	return scalar, nil
}

func (s *Schema) container(t reflect.Type) (*jsonschema.Schema, error) {
	if s.open[t] {
		return &jsonschema.Schema{}, nil // It holds itself, with no struct between to refer to.
	}
	s.open[t] = true
	defer delete(s.open, t)
	elem, err := s.describe(t.Elem())
	switch {
	case err != nil:
		return nil, err
	case t.Kind() == reflect.Pointer:
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{elem, {Type: "null"}}}, nil
	case t.Kind() == reflect.Slice:
		return &jsonschema.Schema{Type: "array", Items: elem}, nil
	case t.Kind() == reflect.Array:
		return &jsonschema.Schema{Type: "array", Items: elem, MinItems: new(t.Len()), MaxItems: new(t.Len())}, nil
	}
	key := reflect.Zero(t.Key())
	if key.Kind() != reflect.String && !key.CanInt() && !key.CanUint() && !implements[encoding.TextMarshaler](t.Key()) {
		return nil, fmt.Errorf("JSON cannot hold the keys of %s", t)
	}
	return &jsonschema.Schema{Type: "object", AdditionalProperties: elem}, nil
}

// refer defines a named struct once, under its name, and spells out any other.
func (s *Schema) refer(t reflect.Type) (*jsonschema.Schema, error) {
	if t.Name() == "" {
		return s.object(t)
	}
	outer := s.open
	s.open = map[reflect.Type]bool{}
	defer func() { s.open = outer }()
	name, known := s.names[t]
	if !known {
		base, _, _ := strings.Cut(t.Name(), "[")
		name = base
		for n := 2; s.defs[name] != nil; n++ {
			name = base + strconv.Itoa(n)
		}
		s.names[t], s.defs[name] = name, &jsonschema.Schema{}
		object, err := s.object(t)
		if err != nil {
			return nil, err
		}
		s.defs[name] = object
	}
	return &jsonschema.Schema{Ref: definitions + name}, nil
}

func (s *Schema) object(t reflect.Type) (*jsonschema.Schema, error) {
	object := &jsonschema.Schema{
		Type: "object", Properties: map[string]*jsonschema.Schema{},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	for _, f := range fields(t) {
		property, err := s.describe(f.Type)
		if err != nil {
			return nil, fmt.Errorf("field %s: %w", f.Name, err)
		}
		if f.quoted {
			quote(property)
		}
		property.Description = f.Tag.Get("jsonschema")
		object.Properties[f.key], object.PropertyOrder = property, append(object.PropertyOrder, f.key)
		if !f.optional {
			object.Required = append(object.Required, f.key)
		}
	}
	return object, nil
}

// quote applies the tag's option "string", which holds only for a scalar or a pointer to one.
func quote(schema *jsonschema.Schema) {
	if len(schema.AnyOf) > 0 {
		schema = schema.AnyOf[0]
	}
	if schema.Type == "integer" || schema.Type == "number" || schema.Type == "boolean" {
		*schema = jsonschema.Schema{Type: "string"}
	}
}

// Encode writes a value of the type so that it fits the schema: a nil slice or map is an empty one, not null.
func (s *Schema) Encode(value any) (json.RawMessage, error) {
	data, err := marshal(value)
	if err != nil || !bytes.Contains(data, []byte("null")) {
		return data, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var tree any
	if err := decoder.Decode(&tree); err != nil {
		return nil, err
	}
	return marshal(s.fill(s.root, tree))
}

func (s *Schema) fill(schema *jsonschema.Schema, value any) any {
	if schema == nil {
		return value
	}
	if schema = s.follow(schema); len(schema.AnyOf) > 0 && value != nil {
		return s.fill(schema.AnyOf[0], value)
	}
	switch value := value.(type) {
	case nil:
		return map[string]any{"array": []any{}, "object": map[string]any{}, "string": ""}[schema.Type]
	case []any:
		for i, item := range value {
			value[i] = s.fill(schema.Items, item)
		}
	case map[string]any:
		for key, item := range value {
			property, listed := schema.Properties[key]
			if !listed {
				property = schema.AdditionalProperties
			}
			value[key] = s.fill(property, item)
		}
	}
	return value
}

// marshal leaves <, > and & as they are.
func marshal(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}
