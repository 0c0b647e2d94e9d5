package toolbox

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"example.com/gg/internal/operation/wire"
	"example.com/gg/internal/text/excerpt"
)

// decodeObject returns a value for each parameter. Its error is for the model, and names the argument after prefix.
func decodeObject(object map[string]any, parameters []parameter, prefix string) ([]reflect.Value, error) {
	names := []string{}
	for _, p := range parameters {
		if !p.hidden {
			names = append(names, p.name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("there is no argument %.80q, only %q", prefix+name, names)
		}
	}
	values := make([]reflect.Value, len(parameters))
	for i, p := range parameters {
		values[i] = reflect.New(p.goType).Elem()
		switch value, passed := object[p.name]; {
		case !passed && !p.optional:
			return nil, fmt.Errorf("the argument %s%s is missing", prefix, p.name)
		case isEdit(p.goType) && !passed:
			values[i].Set(reflect.ValueOf(wire.Edit{Keep: &wire.Unit{}}))
		case isEdit(p.goType) && value == nil:
			values[i].Set(reflect.ValueOf(wire.Edit{Clear: &wire.Unit{}}))
		case value == nil && p.optional:
		default:
			if err := p.decode(value, values[i], prefix+p.name); err != nil {
				return nil, err
			}
		}
	}
	return values, nil
}

// decode stores a JSON value in into, which is the parameter or a part of it.
func (p parameter) decode(value any, into reflect.Value, path string) error {
	switch t := into.Type(); {
	case isEdit(t):
		return p.decode(value, into.FieldByName("Set"), path)
	case t.Kind() == reflect.Pointer:
		into.Set(reflect.New(t.Elem()))
		return p.decode(value, into.Elem(), path)
	case isEnum(t):
		name, _ := value.(string)
		if !slices.Contains(p.cases, name) {
			return mismatch(path, fmt.Sprintf("one of %q", p.cases), value)
		}
		into.SetString(strings.ReplaceAll(name, "_", "-"))
	case t.Kind() == reflect.Slice:
		items, ok := value.([]any)
		if !ok {
			return mismatch(path, "an array", value)
		}
		into.Set(reflect.MakeSlice(t, len(items), len(items)))
		for i, item := range items {
			if err := p.decode(item, into.Index(i), fmt.Sprintf("%s[%d]", path, i)); err != nil {
				return err
			}
		}
	case t.Kind() == reflect.Struct:
		object, ok := value.(map[string]any)
		if !ok {
			return mismatch(path, "an object", value)
		}
		values, err := decodeObject(object, fieldsOf(t), path+".")
		for i, value := range values {
			into.Field(wire.Fields(t)[i].Index).Set(value)
		}
		return err
	default:
		// Encoding it again makes a whole number of 3.0.
		if value == nil || json.Unmarshal([]byte(encode(value)), into.Addr().Interface()) != nil {
			return mismatch(path, scalarName(into), value)
		}
	}
	return nil
}

func scalarName(v reflect.Value) string {
	switch {
	case v.CanUint():
		return fmt.Sprintf("a whole number from 0 to %d", ^uint64(0)>>(64-v.Type().Bits()))
	case v.CanInt():
		return "a whole number"
	}
	return "a " + schemaOf(v.Type()).Type
}

func mismatch(what, want string, value any) error {
	return fmt.Errorf("%s must be %s, not %s", what, want, excerpt.Line(encode(value), 80))
}

func encode(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it is a scalar of a result, or came from JSON
	return strings.TrimSpace(text.String())
}
