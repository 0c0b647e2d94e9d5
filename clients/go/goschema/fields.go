package goschema

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// field is a struct's field as encoding/json sees it.
type field struct {
	reflect.StructField
	key                      string
	depth                    int
	tagged, optional, quoted bool
}

// fields lists a struct's fields with those of the structs that it embeds. Of several with one key the shallowest wins,
// then the tagged, and a tie drops them all.
func fields(t reflect.Type) []field {
	all := gather([]reflect.Type{t}, false)
	var kept []field
	for i, f := range all {
		hidden := false
		for j, rival := range all {
			hides := rival.depth < f.depth || rival.depth == f.depth && (rival.tagged || !f.tagged)
			hidden = hidden || i != j && rival.key == f.key && hides
		}
		if !hidden {
			kept = append(kept, f)
		}
	}
	return kept
}

// gather lists the fields of the last struct in a path of embeddings. Those behind a pointer may be absent.
func gather(path []reflect.Type, behindPointer bool) (all []field) {
	for f := range path[len(path)-1].Fields() {
		tag := f.Tag.Get("json")
		options := strings.Split(tag, ",")
		name, options := options[0], options[1:]
		inner, isPointer := f.Type, f.Type.Kind() == reflect.Pointer
		if isPointer {
			inner = inner.Elem()
		}
		embeds := f.Anonymous && inner.Kind() == reflect.Struct
		switch {
		case tag == "-", !f.IsExported() && !embeds:
		case embeds && name == "":
			if !slices.Contains(path, inner) {
				all = append(all, gather(append(slices.Clip(path), inner), behindPointer || isPointer)...)
			}
		default:
			all = append(all, field{
				StructField: f, key: cmp.Or(name, f.Name), depth: len(path), tagged: name != "",
				optional: behindPointer || slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero"),
				quoted:   slices.Contains(options, "string"),
			})
		}
	}
	return all
}
