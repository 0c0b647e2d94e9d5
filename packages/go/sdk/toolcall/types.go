package toolcall

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// enum is a string type with a fixed set of values.
type enum interface{ Values() []string }

// isUnion recognises a struct of which one field is set.
func isUnion(t reflect.Type) bool { return t.Field(0).Tag == `tool:"option"` }

// isRest recognises the field of a record that holds the keys which no other does.
func isRest(field reflect.StructField) bool { return field.Tag == `tool:"rest"` }

// keyOf returns the key of a record's field. One that a json tag cannot hold has a tag of its own.
func keyOf(field reflect.StructField) (key string, optional bool) {
	key, optional = strings.CutSuffix(field.Tag.Get("json"), ",omitzero")
	if exact, ok := field.Tag.Lookup("key"); ok {
		key = exact
	}
	return key, optional
}

// checkMember refuses a string that its type does not list.
func checkMember(v reflect.Value) *mismatch {
	if e, ok := v.Interface().(enum); ok && !slices.Contains(e.Values(), v.String()) {
		return &mismatch{problem: fmt.Sprintf("must be one of %q, but is %q", e.Values(), v.String())}
	}
	return nil
}

// mismatch is where a value differs from its type, and how.
type mismatch struct{ path, problem string }

// under puts a key or an index before the path.
func (m *mismatch) under(step any) *mismatch {
	m.path = fmt.Sprintf("/%v%s", step, m.path)
	return m
}

func (m *mismatch) describe(whole string) string {
	if m.path == "" {
		return whole + " " + m.problem
	}
	return "`" + m.path[1:] + "` in " + whole + " " + m.problem
}
