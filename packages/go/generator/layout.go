package main

import "fmt"

// maxFlat is how many core values a function takes before its arguments go through memory instead.
const maxFlat = 16

// maxCases is how many cases a tag of one byte can number.
const maxCases = 256

// scalars are the types that package wire loads and stores by hand.
var scalars = map[string]struct {
	goType      string
	size, align int
	// core is the Go type in which the value lies in memory.
	core string
}{
	"bool":   {"bool", 1, 1, "uint8"},
	"u32":    {"int", 4, 4, "uint32"},
	"s32":    {"int", 4, 4, "uint32"},
	"u64":    {"int", 8, 8, "uint64"},
	"f64":    {"float64", 8, 8, "float64"},
	"string": {"string", 8, 4, ""},
}

// layout is where the canonical ABI puts a value's parts in memory.
type layout struct {
	size, align int
	// offsets has one for each member.
	offsets []int
}

func alignUp(offset, align int) int { return (offset + align - 1) / align * align }

func (t *witType) layout() layout {
	if t == nil {
		return layout{align: 1}
	}
	if scalar, ok := scalars[t.kind]; ok {
		return layout{size: scalar.size, align: scalar.align}
	}
	if t.kind == "list" {
		return layout{size: 8, align: 4}
	}
	l := layout{align: 1}
	for _, m := range t.members {
		l.align = max(l.align, m.layout().align)
	}
	for _, m := range t.members {
		// Every case's payload follows the tag.
		offset := l.align
		if t.kind == "record" {
			offset = alignUp(l.size, m.layout().align)
		}
		l.offsets = append(l.offsets, offset)
		l.size = max(l.size, offset+m.layout().size)
	}
	l.size = alignUp(l.size, l.align)
	return l
}

// slot is where one core value of a stored argument lies.
type slot struct {
	core   string
	offset int
}

// flatten lists the core values of a value that is stored at offset.
func (t *witType) flatten(offset int) ([]slot, error) {
	switch {
	case t.kind == "string", t.kind == "list":
		return []slot{{"uint32", offset}, {"uint32", offset + 4}}, nil
	case scalars[t.kind].core != "":
		return []slot{{scalars[t.kind].core, offset}}, nil
	}
	var slots []slot
	if t.kind != "record" {
		slots = []slot{{"uint8", offset}}
	}
	for i, m := range t.members {
		if m.witType == nil {
			continue
		}
		if t.kind != "record" && len(slots) > 1 {
			return nil, fmt.Errorf("%s has several cases with a payload, so it cannot be an argument", t.name)
		}
		inner, err := m.flatten(offset + t.layout().offsets[i])
		if err != nil {
			return nil, err
		}
		slots = append(slots, inner...)
	}
	return slots, nil
}
