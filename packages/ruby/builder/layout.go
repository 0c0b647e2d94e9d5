package main

import (
	"fmt"

	"example.com/gg/wit"
)

// layout is where the canonical ABI puts a value's parts in memory.
type layout struct {
	size, align int
	// offsets are those of a record's fields, or the one at which a case's payload starts.
	offsets []int
}

var scalarSizes = map[string]int{"bool": 1, "u8": 1, "s8": 1, "u16": 2, "s16": 2, "u32": 4, "s32": 4, "u64": 8, "s64": 8, "f64": 8}

func roundUp(n, align int) int { return (n + align - 1) / align * align }

func layOut(t *wit.Type) layout {
	if size, scalar := scalarSizes[t.Kind]; scalar {
		return layout{size: size, align: size}
	}
	l := layout{align: 1}
	switch t.Kind {
	case "string", "list":
		return layout{size: 8, align: 4}
	case "record":
		for _, field := range t.Members {
			inner := layOut(field.Type)
			l.offsets = append(l.offsets, roundUp(l.size, inner.align))
			l.size, l.align = roundUp(l.size, inner.align)+inner.size, max(l.align, inner.align)
		}
	case "enum", "option", "result", "variant":
		if len(t.Members) > 256 {
			panic(t.Name + " has more cases than fit in a byte")
		}
		for _, each := range t.Members {
			if each.Type != nil {
				inner := layOut(each.Type)
				l.size, l.align = max(l.size, inner.size), max(l.align, inner.align)
			}
		}
		l.offsets, l.size = []int{l.align}, l.align+l.size
	default:
		panic("the Ruby guest has no form for " + t.Kind)
	}
	l.size = roundUp(l.size, l.align)
	return l
}

// flat is one core value of a flattened one: its C type, and an expression that loads its bits from `frame`.
type flat struct{ cType, bits string }

func flatten(t *wit.Type, at int) (values []flat) {
	load := func(cType, stored string, at int) flat { return flat{cType, fmt.Sprintf("LOAD(%s, %d)", stored, at)} }
	l := layOut(t)
	switch _, scalar := scalarSizes[t.Kind]; {
	case t.Kind == "f64":
		return []flat{load("double", "uint64_t", at)}
	case scalar && l.size == 8:
		return []flat{load("uint64_t", "uint64_t", at)}
	case scalar && t.Kind[0] == 's':
		return []flat{load("uint32_t", fmt.Sprintf("int%d_t", 8*l.size), at)}
	case scalar:
		return []flat{load("uint32_t", fmt.Sprintf("uint%d_t", 8*l.size), at)}
	case t.Kind == "string", t.Kind == "list":
		return []flat{load("uint32_t", "uint32_t", at), load("uint32_t", "uint32_t", at+4)}
	case t.Kind == "record":
		for i, field := range t.Members {
			values = append(values, flatten(field.Type, at+l.offsets[i])...)
		}
		return values
	}
	// The cases share their values, each of which is wide enough for all.
	tag := load("uint32_t", "uint8_t", at)
	for number, each := range t.Members {
		if t.Kind == "option" {
			number = 1
		}
		if each.Type == nil {
			continue
		}
		for i, value := range flatten(each.Type, at+l.offsets[0]) {
			if i == len(values) {
				values = append(values, flat{value.cType, "0"})
			} else if values[i].cType != value.cType {
				values[i].cType = "uint64_t"
			}
			values[i].bits = fmt.Sprintf("(%s == %d ? %s : %s)", tag.bits, number, value.bits, values[i].bits)
		}
	}
	return append([]flat{tag}, values...)
}
