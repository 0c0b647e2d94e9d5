package wasm

// #include "bridge.h"
//
// // These only copy their arguments, which can then stay on Go's stack.
// #cgo noescape wasmtime_component_val_new
// #cgo nocallback wasmtime_component_val_new
// #cgo noescape wasm_byte_vec_new
// #cgo nocallback wasm_byte_vec_new
import "C"

import (
	"encoding/base64"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"
	"unsafe"

	"example.com/gg/internal/operation/wire"
)

// value is a component value in the C API's form. wasmtime owns, and frees, all that one points to.
type value = C.wasmtime_component_val_t

// codec moves one Go type across the boundary, by the rules of package wire. A value of another shape is a panic:
// wasmtime has checked it against the WIT, so the Go type is what is wrong.
type codec struct {
	decode func(from *value, to reflect.Value)
	encode func(from reflect.Value, to *value)
}

// payload reads the union of a value that must be of the given kind.
func payload[T any](v *value, kind C.uint8_t) *T {
	if v.kind != kind {
		panic(fmt.Sprintf("a component value is of kind %d where its Go type has kind %d", v.kind, kind))
	}
	return (*T)(unsafe.Pointer(&v.of))
}

// become gives v a kind, and returns the union to fill in. It is zeroed first: Go's collector must not meet stale bytes
// where it expects a pointer.
func become[T any](v *value, kind C.uint8_t) *T {
	*v = value{kind: kind}
	return payload[T](v, kind)
}

func newCodec(t reflect.Type) codec {
	switch t {
	case reflect.TypeFor[wire.Bytes]():
		return base64Codec
	case reflect.TypeFor[[]byte]():
		return byteListCodec
	}
	switch t.Kind() {
	case reflect.Bool:
		return scalarCodec(C.WASMTIME_COMPONENT_BOOL, reflect.Value.Bool)
	case reflect.Int32:
		return scalarCodec(C.WASMTIME_COMPONENT_S32, func(v reflect.Value) int32 { return int32(v.Int()) })
	case reflect.Int64:
		return scalarCodec(C.WASMTIME_COMPONENT_S64, reflect.Value.Int)
	case reflect.Uint32:
		return scalarCodec(C.WASMTIME_COMPONENT_U32, func(v reflect.Value) uint32 { return uint32(v.Uint()) })
	case reflect.Uint64:
		return scalarCodec(C.WASMTIME_COMPONENT_U64, reflect.Value.Uint)
	case reflect.Float64:
		return scalarCodec(C.WASMTIME_COMPONENT_F64, reflect.Value.Float)
	case reflect.String:
		if t == reflect.TypeFor[string]() {
			return textCodec(C.WASMTIME_COMPONENT_STRING)
		}
		return textCodec(C.WASMTIME_COMPONENT_ENUM)
	case reflect.Pointer:
		return optionCodec(t)
	case reflect.Slice:
		return listCodec(t)
	case reflect.Struct:
		if wire.IsVariant(t) {
			return variantCodec(t)
		}
		return recordCodec(t)
	}
	panic(fmt.Sprintf("%s stands for no WIT type", t))
}

func scalarCodec[T any](kind C.uint8_t, get func(reflect.Value) T) codec {
	return codec{
		decode: func(from *value, to reflect.Value) { *(*T)(to.Addr().UnsafePointer()) = *payload[T](from, kind) },
		encode: func(from reflect.Value, to *value) { *become[T](to, kind) = get(from) },
	}
}

func textCodec(kind C.uint8_t) codec {
	return codec{
		decode: func(from *value, to reflect.Value) { to.SetString(goString(payload[C.wasm_name_t](from, kind))) },
		encode: func(from reflect.Value, to *value) { setName(become[C.wasm_name_t](to, kind), from.String()) },
	}
}

var base64Codec = codec{
	decode: func(from *value, to reflect.Value) {
		data, err := base64.StdEncoding.DecodeString(goString(payload[C.wasm_name_t](from, C.WASMTIME_COMPONENT_STRING)))
		if err != nil {
			panic(&Trap{Words: "bytes were sent in another form than Base64"})
		}
		to.SetBytes(data)
	},
	encode: func(from reflect.Value, to *value) {
		setName(become[C.wasm_name_t](to, C.WASMTIME_COMPONENT_STRING), base64.StdEncoding.EncodeToString(from.Bytes()))
	},
}

var byteListCodec = codec{
	decode: func(from *value, to reflect.Value) {
		elements := elementsOf(from)
		data := make([]byte, len(elements))
		for i := range elements {
			data[i] = *payload[byte](&elements[i], C.WASMTIME_COMPONENT_U8)
		}
		to.SetBytes(data)
	},
	encode: func(from reflect.Value, to *value) {
		C.wasmtime_component_vallist_new_uninit(become[C.wasmtime_component_vallist_t](to, C.WASMTIME_COMPONENT_LIST), C.size_t(from.Len()))
		elements := elementsOf(to)
		for i, b := range from.Bytes() {
			*become[byte](&elements[i], C.WASMTIME_COMPONENT_U8) = b
		}
	},
}

// setName copies s to wasmtime, which would abort on bytes that are not UTF-8.
func setName(name *C.wasm_name_t, s string) {
	if !utf8.ValidString(s) {
		s = strings.ToValidUTF8(s, "\uFFFD")
	}
	if s == "" {
		C.wasm_byte_vec_new_empty(name)
		return
	}
	data, size := borrow(s)
	C.wasm_byte_vec_new(name, size, data)
}

// box encodes v into a value of its own, as options, results and variants hold their payloads.
func (c codec) box(v reflect.Value) *value {
	var inner value
	c.encode(v, &inner)
	return C.wasmtime_component_val_new(&inner)
}

func optionCodec(t reflect.Type) codec {
	element := newCodec(t.Elem())
	return codec{
		decode: func(from *value, to reflect.Value) {
			if inner := *payload[*value](from, C.WASMTIME_COMPONENT_OPTION); inner != nil {
				to.Set(reflect.New(t.Elem()))
				element.decode(inner, to.Elem())
			}
		},
		encode: func(from reflect.Value, to *value) {
			var inner *value
			if !from.IsNil() {
				inner = element.box(from.Elem())
			}
			*become[*value](to, C.WASMTIME_COMPONENT_OPTION) = inner
		},
	}
}

func elementsOf(v *value) []value {
	list := payload[C.wasmtime_component_vallist_t](v, C.WASMTIME_COMPONENT_LIST)
	if list.size == 0 {
		return nil
	}
	return unsafe.Slice(list.data, list.size)
}

func listCodec(t reflect.Type) codec {
	element := newCodec(t.Elem())
	return codec{
		decode: func(from *value, to reflect.Value) {
			elements := elementsOf(from)
			to.Set(reflect.MakeSlice(t, len(elements), len(elements)))
			for i := range elements {
				element.decode(&elements[i], to.Index(i))
			}
		},
		encode: func(from reflect.Value, to *value) {
			list := become[C.wasmtime_component_vallist_t](to, C.WASMTIME_COMPONENT_LIST)
			C.wasmtime_component_vallist_new_uninit(list, C.size_t(from.Len()))
			elements := elementsOf(to)
			for i := range elements {
				element.encode(from.Index(i), &elements[i])
			}
		},
	}
}

func recordCodec(t reflect.Type) codec {
	fields := wire.Fields(t)
	codecs := make([]codec, len(fields))
	for i, field := range fields {
		codecs[i] = newCodec(field.Type)
	}
	return codec{
		decode: func(from *value, to reflect.Value) {
			record := payload[C.wasmtime_component_valrecord_t](from, C.WASMTIME_COMPONENT_RECORD)
			entries := unsafe.Slice(record.data, record.size)
			if len(entries) != len(fields) {
				panic(fmt.Sprintf("%s has %d fields where its record has %d", t, len(fields), len(entries)))
			}
			for i, field := range fields {
				if name := goString(&entries[i].name); name != field.Name {
					panic(fmt.Sprintf("%s has %s where its record has %s", t, field.Name, name))
				}
				codecs[i].decode(&entries[i].val, to.Field(field.Index))
			}
		},
		encode: func(from reflect.Value, to *value) {
			record := become[C.wasmtime_component_valrecord_t](to, C.WASMTIME_COMPONENT_RECORD)
			C.wasmtime_component_valrecord_new_uninit(record, C.size_t(len(fields)))
			entries := unsafe.Slice(record.data, record.size)
			for i, field := range fields {
				setName(&entries[i].name, field.Name)
				codecs[i].encode(from.Field(field.Index), &entries[i].val)
			}
		},
	}
}

func variantCodec(t reflect.Type) codec {
	cases := wire.Fields(t)
	codecs := make([]*codec, len(cases)) // nil for a case without a payload
	for i, c := range cases {
		if c.Type.Elem() != reflect.TypeFor[wire.Unit]() {
			codecs[i] = new(newCodec(c.Type.Elem()))
		}
	}
	return codec{
		decode: func(from *value, to reflect.Value) {
			variant := payload[C.wasmtime_component_valvariant_t](from, C.WASMTIME_COMPONENT_VARIANT)
			name := goString(&variant.discriminant)
			for i, c := range cases {
				if c.Name == name {
					to.Field(c.Index).Set(reflect.New(c.Type.Elem()))
					if codecs[i] != nil {
						codecs[i].decode(variant.val, to.Field(c.Index).Elem())
					}
					return
				}
			}
			panic(fmt.Sprintf("%s has no case %s", t, name))
		},
		encode: func(from reflect.Value, to *value) {
			for i, c := range cases {
				if chosen := from.Field(c.Index); !chosen.IsNil() {
					var variant C.wasmtime_component_valvariant_t
					setName(&variant.discriminant, c.Name)
					if codecs[i] != nil {
						variant.val = codecs[i].box(chosen.Elem())
					}
					*become[C.wasmtime_component_valvariant_t](to, C.WASMTIME_COMPONENT_VARIANT) = variant
					return
				}
			}
			panic(fmt.Sprintf("no case of %s is set", t))
		},
	}
}
