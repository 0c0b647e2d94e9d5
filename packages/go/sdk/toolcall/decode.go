package toolcall

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
)

// decode stores a JSON value, whose numbers are still text, in a variable. Keys that a record has no place for are passed over.
func decode(value any, into reflect.Value) *mismatch {
	switch into.Kind() {
	case reflect.Pointer:
		if value == nil {
			return nil
		}
		into.Set(reflect.New(into.Type().Elem()))
		return decode(value, into.Elem())
	case reflect.Interface:
		if value != nil {
			into.Set(reflect.ValueOf(plain(value)))
		}
	case reflect.String:
		text, ok := value.(string)
		if !ok {
			return expected("a string", value)
		}
		into.SetString(text)
		return checkMember(into)
	case reflect.Bool:
		truth, ok := value.(bool)
		if !ok {
			return expected("a boolean", value)
		}
		into.SetBool(truth)
	case reflect.Slice:
		return decodeList(value, into)
	case reflect.Map:
		return decodeMap(value, into)
	case reflect.Struct:
		if isUnion(into.Type()) {
			return decodeUnion(value, into)
		}
		return decodeRecord(value, into)
	default:
		return decodeNumber(value, into)
	}
	return nil
}

func expected(what string, value any) *mismatch {
	found, _ := json.Marshal(value) // it was read from JSON
	return &mismatch{problem: fmt.Sprintf("must be %s, but is %.80s", what, found)}
}

// plain copies a value with each number as a float64, which is what json.Unmarshal puts in an interface. An integer
// that this would round stays a json.Number.
func plain(value any) any {
	switch v := value.(type) {
	case json.Number:
		number, _ := v.Float64() // out of range, it is an infinity
		if math.Abs(number) >= 1<<53 && !strings.ContainsAny(string(v), ".eE") {
			return v
		}
		return number
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = plain(item)
		}
		return list
	case map[string]any:
		object := make(map[string]any, len(v))
		for key, item := range v {
			object[key] = plain(item)
		}
		return object
	}
	return value
}

func decodeNumber(value any, into reflect.Value) *mismatch {
	text, _ := value.(json.Number)
	number, err := text.Float64()
	if into.CanFloat() {
		if err != nil {
			return expected("a number", value)
		}
		into.SetFloat(number)
		return nil
	}
	exact, inexact := text.Int64()
	if inexact != nil {
		// To JSON Schema, 1.0 is an integer.
		if err != nil || number != math.Trunc(number) || math.Abs(number) >= math.MaxInt64 {
			return expected("an integer of 64 bits", value)
		}
		exact = int64(number)
	}
	into.SetInt(exact)
	return nil
}

func decodeList(value any, into reflect.Value) *mismatch {
	list, ok := value.([]any)
	if !ok {
		return expected("a list", value)
	}
	into.Set(reflect.MakeSlice(into.Type(), len(list), len(list)))
	for i, item := range list {
		if wrong := decode(item, into.Index(i)); wrong != nil {
			return wrong.under(i)
		}
	}
	return nil
}

func decodeMap(value any, into reflect.Value) *mismatch {
	object, ok := value.(map[string]any)
	if !ok {
		return expected("an object", value)
	}
	into.Set(reflect.MakeMap(into.Type()))
	for key, item := range object {
		decoded := reflect.New(into.Type().Elem()).Elem()
		if wrong := decode(item, decoded); wrong != nil {
			return wrong.under(key)
		}
		into.SetMapIndex(reflect.ValueOf(key), decoded)
	}
	return nil
}

func decodeRecord(value any, into reflect.Value) *mismatch {
	object, ok := value.(map[string]any)
	if !ok {
		return expected("an object", value)
	}
	var listed []string
	for i := range into.NumField() {
		key, optional := keyOf(into.Type().Field(i))
		field := into.Field(i)
		if isRest(into.Type().Field(i)) {
			rest := maps.Clone(object)
			maps.DeleteFunc(rest, func(key string, _ any) bool { return slices.Contains(listed, key) })
			return decodeMap(rest, field)
		}
		listed = append(listed, key)
		switch item, present := object[key]; {
		case optional && item == nil:
			// Null counts as left out, unless the type has a place for it.
			if present && field.Kind() == reflect.Pointer && field.Type().Elem().Kind() == reflect.Pointer {
				field.Set(reflect.New(field.Type().Elem()))
			}
		case !present:
			return (&mismatch{problem: "is missing"}).under(key)
		default:
			if wrong := decode(item, field); wrong != nil {
				return wrong.under(key)
			}
		}
	}
	return nil
}

// decodeUnion sets the first option that fits and keeps all the keys, or else the first that fits.
func decodeUnion(value any, into reflect.Value) *mismatch {
	for _, wanted := range []bool{true, false} {
		for i := range into.NumField() {
			option := into.Field(i)
			if value != nil && keeps(option.Type(), value) == wanted && decode(value, option) == nil {
				return nil
			}
			option.SetZero()
		}
	}
	return expected(into.Type().Name(), value)
}

// keeps says whether an option would pass over none of the value's own keys.
func keeps(option reflect.Type, value any) bool {
	object, ok := value.(map[string]any)
	if !ok || option.Elem().Kind() != reflect.Struct || option.Kind() != reflect.Pointer {
		return true
	}
	kept := 0
	for i := range option.Elem().NumField() {
		if isRest(option.Elem().Field(i)) {
			return true
		}
		key, _ := keyOf(option.Elem().Field(i))
		if _, ok := object[key]; ok {
			kept++
		}
	}
	return kept == len(object)
}
