// Package exact reads and writes JSON as it stands: no integer is rounded, and no character is escaped for HTML.
package exact

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
)

// maxSafe is the last integer that a float64 tells from its neighbours.
const maxSafe = 1<<53 - 1

// Unmarshal reads a JSON value as json.Unmarshal does, except that an integer too large for a float64 to hold safely
// goes into an interface as a json.Number. Other numbers are still float64.
func Unmarshal(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	narrow(reflect.ValueOf(into))
	return nil
}

// Marshal is json.Marshal, but leaves <, > and & as they are.
func Marshal(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}

// narrow makes a float64 of each number in an interface that loses nothing by it.
func narrow(v reflect.Value) {
	if !v.IsValid() || reflect.PointerTo(v.Type()).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return
	}
	switch v.Kind() {
	case reflect.Interface:
		if number, ok := v.Interface().(json.Number); !ok {
			narrow(v.Elem())
		} else if f, err := number.Float64(); err == nil && (max(f, -f) <= maxSafe || strings.ContainsAny(string(number), ".eE")) {
			v.Set(reflect.ValueOf(f))
		}
	case reflect.Pointer:
		narrow(v.Elem())
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() || field.Anonymous && value.Kind() == reflect.Struct {
				narrow(value)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := 0; i < v.Len() && v.Type().Elem().Kind() != reflect.Uint8; i++ {
			narrow(v.Index(i))
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			settable := reflect.New(value.Type()).Elem()
			settable.Set(value)
			narrow(settable)
			v.SetMapIndex(key, settable)
		}
	}
}
