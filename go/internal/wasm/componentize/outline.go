package componentize

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"example.com/gg/internal/wasm/wasmfile"
)

const (
	kindFunction = 0
	kindMemory   = 2
	typeFunction = 0x60
)

// function is an import or an export. Its signature is as the type section encodes it.
type function struct{ module, name, signature string }

// outline is all of a module that the encoder's work depends on.
type outline struct {
	imports, exports []function
	// memory is the name under which it is exported, if it is.
	memory string
	// world is the custom sections that hold the component type.
	world []wasmfile.Section
}

// parsed is a core module.
type parsed struct {
	outline
	binary   []byte
	sections []wasmfile.Section
	// These hold the signature of each type and of each function, by index.
	types, signatures []string
}

func parse(module []byte) (o parsed, err error) {
	o.binary = module
	if o.sections, err = wasmfile.Split(module, 0); err != nil {
		return o, err
	}
	at := func(c *wasmfile.Cursor, list []string) string {
		if i := c.Number(); i < uint64(len(list)) {
			return list[i]
		}
		c.Err = wasmfile.ErrMalformed
		return ""
	}
	for _, section := range o.sections {
		c := wasmfile.Read(&section)
		switch section.ID {
		case wasmfile.Custom:
			if bytes.HasPrefix(c.Sized(), []byte("component-type")) {
				o.world = append(o.world, section)
			}
		case wasmfile.Type:
			for range c.Count() {
				start := c.Rest
				if !c.Skip(typeFunction) {
					return o, wasmfile.ErrMalformed
				}
				_, _ = c.Sized(), c.Sized() // The type of each parameter and result is one byte.
				o.types = append(o.types, string(start[:len(start)-len(c.Rest)]))
			}
		case wasmfile.Import:
			for range c.Count() {
				f := function{module: string(c.Sized()), name: string(c.Sized())}
				if c.Number() != kindFunction {
					return o, fmt.Errorf("the import %s::%s is not a function", f.module, f.name)
				}
				f.signature = at(c, o.types)
				o.imports, o.signatures = append(o.imports, f), append(o.signatures, f.signature)
			}
		case wasmfile.Function:
			for range c.Count() {
				o.signatures = append(o.signatures, at(c, o.types))
			}
		case wasmfile.Export:
			for range c.Count() {
				name, kind := string(c.Sized()), c.Number()
				if kind == kindFunction {
					o.exports = append(o.exports, function{name: name, signature: at(c, o.signatures)})
					continue
				}
				if c.Number(); kind == kindMemory {
					o.memory = name
				}
			}
		}
		if c.Err != nil {
			return o, c.Err
		}
	}
	o.imports, o.exports = asSet(o.imports), asSet(o.exports)
	return o, nil
}

func compare(a, b function) int {
	return cmp.Or(cmp.Compare(a.module, b.module), cmp.Compare(a.name, b.name), cmp.Compare(a.signature, b.signature))
}

func asSet(functions []function) []function {
	slices.SortFunc(functions, compare)
	return slices.Compact(functions)
}

// list is a vector of encoded entries.
type list struct {
	count   uint64
	entries []byte
}

// add appends an entry, and returns its index as it is encoded.
func (l *list) add(parts ...[]byte) []byte {
	l.entries = append(l.entries, slices.Concat(parts...)...)
	l.count++
	return binary.AppendUvarint(nil, l.count-1)
}

func (l *list) bytes() []byte { return append(binary.AppendUvarint(nil, l.count), l.entries...) }

// trapping is the shortest body that fits every function: no locals, and a trap.
var trapping = []byte{0, opUnreachable, opEnd}

// anyMemory is the limits that every memory meets.
var anyMemory = []byte{0, 0}

// module returns the smallest module that has the outline.
func (o outline) module() []byte {
	var types, imports, functions, memories, exports, code list
	for _, f := range o.imports {
		imports.add(sized(f.module), sized(f.name), []byte{kindFunction}, types.add([]byte(f.signature)))
	}
	for _, f := range o.exports {
		// Each function has a type of its own, so their indices are the same.
		index := types.add([]byte(f.signature))
		functions.add(index)
		exports.add(sized(f.name), []byte{kindFunction}, index)
		code.add(wasmfile.AppendSized(nil, trapping))
	}
	if o.memory != "" {
		exports.add(sized(o.memory), []byte{kindMemory}, memories.add(anyMemory))
	}
	return wasmfile.Join([]byte(wasmfile.ModuleHeader), append([]wasmfile.Section{
		{ID: wasmfile.Type, Body: types.bytes()},
		{ID: wasmfile.Import, Body: imports.bytes()},
		{ID: wasmfile.Function, Body: functions.bytes()},
		{ID: wasmfile.Memory, Body: memories.bytes()},
		{ID: wasmfile.Export, Body: exports.bytes()},
		{ID: wasmfile.Code, Body: code.bytes()},
	}, o.world...))
}

// moduleType returns the component model's type for modules that have the outline, or that import less.
func (o outline) moduleType() []byte {
	const typeModule, declareImport, declareType, declareExport = 0x50, 0, 1, 3
	var declarations list
	for _, f := range slices.Concat(o.imports, o.exports) {
		declarations.add([]byte{declareType}, []byte(f.signature))
	}
	for i, f := range slices.Concat(o.imports, o.exports) {
		head := append([]byte{declareExport}, sized(f.name)...)
		if i < len(o.imports) {
			head = slices.Concat([]byte{declareImport}, sized(f.module), sized(f.name))
		}
		declarations.add(head, binary.AppendUvarint([]byte{kindFunction}, uint64(i)))
	}
	if o.memory != "" {
		declarations.add([]byte{declareExport}, sized(o.memory), []byte{kindMemory}, anyMemory)
	}
	return append([]byte{typeModule}, declarations.bytes()...)
}

func sized(name string) []byte { return wasmfile.AppendSized(nil, []byte(name)) }
