package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"

	"example.com/gg/internal/wasm/wasmfile"
)

// The kinds of import and export.
const kindFunction, kindTable, kindMemory = 0, 1, 2

type (
	signature struct{ params, results []byte }
	imported  struct {
		module, name string
		typeIndex    uint64
	}
	exported struct {
		name  string
		kind  byte
		index uint64
	}
)

// module is a core module whose functions can be edited. Its imports are only those of functions.
type module struct {
	sections []wasmfile.Section
	types    []signature
	imports  []imported
	exports  []exported
	// typeIndexes and bodies are those of the functions that it defines.
	typeIndexes []uint64
	bodies      [][]byte
}

func load(path string) (*module, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m := &module{}
	if m.sections, err = wasmfile.Split(data, 0); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	each := func(id byte, read func(*wasmfile.Cursor)) {
		c := wasmfile.Read(wasmfile.Find(m.sections, id))
		for range c.Count() {
			read(c)
		}
		err = errors.Join(err, c.Err)
	}
	each(wasmfile.Type, func(c *wasmfile.Cursor) {
		c.Skip(0x60)
		m.types = append(m.types, signature{c.Sized(), c.Sized()})
	})
	each(wasmfile.Import, func(c *wasmfile.Cursor) {
		from, name, kind := string(c.Sized()), string(c.Sized()), c.Number()
		if kind == kindFunction {
			m.imports = append(m.imports, imported{from, name, c.Number()})
			return
		}
		// A table or a memory, with its limits.
		c.Skip(0x70)
		for range 1 + c.Number()&1 {
			c.Number()
		}
	})
	each(wasmfile.Function, func(c *wasmfile.Cursor) { m.typeIndexes = append(m.typeIndexes, c.Number()) })
	each(wasmfile.Export, func(c *wasmfile.Cursor) {
		m.exports = append(m.exports, exported{string(c.Sized()), byte(c.Number()), c.Number()})
	})
	each(wasmfile.Code, func(c *wasmfile.Cursor) { m.bodies = append(m.bodies, c.Sized()) })
	return m, err
}

func isNames(section wasmfile.Section) bool {
	return section.ID == wasmfile.Custom && bytes.HasPrefix(section.Body, []byte("\x04name"))
}

// functionsByName reads the name section. C allows several functions one name.
func (m *module) functionsByName() map[string][]uint64 {
	const functionNames = 1
	names := map[string][]uint64{}
	at := slices.IndexFunc(m.sections, isNames)
	if at < 0 {
		return names
	}
	c := wasmfile.Read(&m.sections[at])
	for c.Sized(); len(c.Rest) > 0; {
		if kind, part := c.Number(), (&wasmfile.Cursor{Rest: c.Sized()}); kind == functionNames {
			for range part.Count() {
				index, name := part.Number(), string(part.Sized())
				names[name] = append(names[name], index)
			}
		}
	}
	return names
}

// defined returns a function's place among typeIndexes and bodies.
func (m *module) defined(index uint64) int { return int(index) - len(m.imports) }

func number(out []byte, n uint64) []byte { return binary.AppendUvarint(out, n) }

func vector[T any](items []T, write func([]byte, T) []byte) []byte {
	out := number(nil, uint64(len(items)))
	for _, item := range items {
		out = write(out, item)
	}
	return out
}

func (m *module) save(path string) error {
	text := func(out []byte, s string) []byte { return wasmfile.AppendSized(out, []byte(s)) }
	for id, body := range map[byte][]byte{
		wasmfile.Import: vector(m.imports, func(out []byte, i imported) []byte {
			return number(append(text(text(out, i.module), i.name), kindFunction), i.typeIndex)
		}),
		wasmfile.Function: vector(m.typeIndexes, number),
		wasmfile.Export:   vector(m.exports, func(out []byte, e exported) []byte { return number(append(text(out, e.name), e.kind), e.index) }),
		wasmfile.Code:     vector(m.bodies, wasmfile.AppendSized),
	} {
		wasmfile.Find(m.sections, id).Body = body
	}
	kept := slices.DeleteFunc(m.sections, func(s wasmfile.Section) bool { return s.ID == wasmfile.Custom && !isNames(s) })
	return os.WriteFile(path, wasmfile.Join([]byte(wasmfile.ModuleHeader), kept), 0o644)
}
