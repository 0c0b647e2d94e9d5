package toolcall

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"unicode/utf8"
)

// maxDepth stops a value that holds itself.
const maxDepth = 1000

// Marshal writes a value of a printed type as a tool would get it.
func Marshal(value any) ([]byte, error) {
	encoded, wrong := encode(reflect.ValueOf(value), 0)
	if wrong != nil {
		return nil, errors.New(wrong.describe("the value"))
	}
	return json.Marshal(encoded)
}

func encodeArguments(required Arguments, rest any) (json.RawMessage, *mismatch) {
	object := map[string]any{}
	for key, pointer := range required {
		value, wrong := encode(reflect.ValueOf(pointer), 0)
		if wrong != nil {
			return nil, wrong.under(key)
		}
		object[key] = value
	}
	if rest != nil {
		more, wrong := encode(reflect.ValueOf(rest), 0)
		if wrong != nil {
			return nil, wrong
		}
		maps.Copy(object, more.(map[string]any))
	}
	return marshal(object)
}

func marshal(value any) (json.RawMessage, *mismatch) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, &mismatch{problem: "cannot be sent: " + err.Error()}
	}
	return text, nil
}

// encode returns a value that json.Marshal writes as the tool expects it.
func encode(v reflect.Value, depth int) (_ any, wrong *mismatch) {
	if depth++; depth > maxDepth {
		return nil, &mismatch{problem: "is nested too deeply"}
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return nil, nil
		}
		return encode(v.Elem(), depth)
	case reflect.String:
		if !utf8.ValidString(v.String()) {
			return nil, &mismatch{problem: "must be UTF-8"}
		}
		return v.String(), checkMember(v)
	case reflect.Slice:
		list := make([]any, v.Len())
		for i := range list {
			if list[i], wrong = encode(v.Index(i), depth); wrong != nil {
				return nil, wrong.under(i)
			}
		}
		return list, nil
	case reflect.Map:
		object := map[string]any{}
		for entries := v.MapRange(); entries.Next(); {
			key := entries.Key().String()
			if object[key], wrong = encode(entries.Value(), depth); wrong != nil {
				return nil, wrong.under(key)
			}
		}
		return object, nil
	case reflect.Struct:
		if isUnion(v.Type()) {
			return encodeUnion(v, depth)
		}
		return encodeRecord(v, depth)
	}
	return marshal(v.Interface())
}

func encodeRecord(v reflect.Value, depth int) (_ any, wrong *mismatch) {
	object := map[string]any{}
	for i := range v.NumField() {
		if isRest(v.Type().Field(i)) {
			rest, wrong := encode(v.Field(i), depth)
			if wrong != nil {
				return nil, wrong
			}
			maps.Copy(object, rest.(map[string]any))
			continue
		}
		key, optional := keyOf(v.Type().Field(i))
		if optional && v.Field(i).IsNil() {
			continue
		}
		if object[key], wrong = encode(v.Field(i), depth); wrong != nil {
			return nil, wrong.under(key)
		}
	}
	return object, nil
}

func encodeUnion(v reflect.Value, depth int) (any, *mismatch) {
	var set []reflect.Value
	for i := range v.NumField() {
		if !v.Field(i).IsNil() {
			set = append(set, v.Field(i))
		}
	}
	if len(set) != 1 {
		return nil, &mismatch{problem: fmt.Sprintf("must have one field of %s set, but has %d", v.Type().Name(), len(set))}
	}
	return encode(set[0], depth)
}
