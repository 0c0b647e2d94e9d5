package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"example.com/gg/internal/wasm/wasmfile"
)

const (
	wrapPrefix, realPrefix = "__wrap_", "__real_"
	// tableBase is where the glue's own functions go in the table, as guest.bzl tells the linker.
	tableBase, tableSize = 10_000, 10_500
)

// counted are the functions that count down to the next look at the clock, as they begin and as they loop.
var counted = []string{"vm_exec_core", "vm_yield_with_cfunc", "rb_thread_check_ints"}

// The instructions that are written here.
const (
	opLoop, opIf, opEnd, opCall            = 0x03, 0x04, 0x0b, 0x10
	opLocalGet, opGlobalGet, opGlobalSet   = 0x20, 0x23, 0x24
	opConst, opIsZero, opSubtract, noValue = 0x41, 0x45, 0x6b, 0x40
	i32                                    = 0x7f
)

// open has Ruby export what the glue names, and writes the module that stands in for JavaScript.
func open(rubyPath, gluePath, out, stubsPath string) error {
	ruby, rubyErr := load(rubyPath)
	glue, glueErr := load(gluePath)
	if err := errors.Join(rubyErr, glueErr); err != nil {
		return err
	}
	wanted := slices.Clone(counted)
	for _, i := range glue.imports {
		if i.module == "env" {
			wanted = append(wanted, i.name)
		}
	}
	for _, e := range glue.exports {
		if name, wraps := strings.CutPrefix(e.name, wrapPrefix); wraps {
			wanted = append(wanted, name)
		}
	}
	slices.Sort(wanted)

	functions := ruby.functionsByName()
	ruby.exports = []exported{{"memory", kindMemory, 0}, {"__indirect_function_table", kindTable, 0}}
	for _, name := range slices.Compact(wanted) {
		plain, original := strings.CutPrefix(name, realPrefix)
		if len(functions[plain]) != 1 {
			return fmt.Errorf("the glue needs one function named %s, and Ruby has %d", plain, len(functions[plain]))
		}
		index := functions[plain][0]
		if at := ruby.defined(index); original {
			index = uint64(len(ruby.imports) + len(ruby.bodies))
			ruby.typeIndexes, ruby.bodies = append(ruby.typeIndexes, ruby.typeIndexes[at]), append(ruby.bodies, ruby.bodies[at])
		}
		ruby.exports = append(ruby.exports, exported{name, kindFunction, index})
	}

	table := wasmfile.Find(ruby.sections, wasmfile.Table)
	if c := wasmfile.Read(table); !c.Skip(1, 0x70, 1) || c.Number() > tableBase {
		return errors.New("the table of Ruby's functions reaches into the glue's")
	}
	table.Body = number(number([]byte{1, 0x70, 1}, tableSize), tableSize)
	return errors.Join(os.WriteFile(stubsPath, stubs(ruby), 0o644), ruby.save(out))
}

// exported returns the index of an export that is known to exist.
func (m *module) exported(name string) uint64 {
	return m.exports[slices.IndexFunc(m.exports, func(e exported) bool { return e.name == name })].index
}

// stubs renames Ruby's imports of JavaScript, and defines them. A handle is the value itself, and nothing calls the rest.
func stubs(ruby *module) []byte {
	words := map[byte]string{i32: " i32", 0x7e: " i64", 0x7d: " f32", 0x7c: " f64"}
	spell := func(types []byte) (text string) {
		for _, each := range types {
			text += words[each]
		}
		return text
	}
	text := []byte("(module")
	for n, i := range ruby.imports {
		if i.module == "wasi_snapshot_preview1" {
			continue
		}
		body, t := "unreachable", ruby.types[i.typeIndex]
		if strings.HasPrefix(i.name, "resource_") && len(t.results) > 0 {
			body = "local.get 0"
		}
		ruby.imports[n].module, ruby.imports[n].name = "stubs", fmt.Sprint("stub", n)
		text = fmt.Appendf(text, "\n(func (export \"stub%d\") (param%s) (result%s) %s)", n, spell(t.params), spell(t.results), body)
	}
	return append(text, ')')
}

// closeUp sends each wrapped function to its wrapper, adds the countdown, and leaves only a guest's exports.
func closeUp(merged, out string) error {
	m, err := load(merged)
	if err != nil {
		return err
	}
	for _, wrapper := range m.exports {
		name, wraps := strings.CutPrefix(wrapper.name, wrapPrefix)
		if !wraps {
			continue
		}
		at, body := m.defined(m.exported(name)), []byte{0}
		for i := range m.types[m.typeIndexes[at]].params {
			body = number(append(body, opLocalGet), uint64(i))
		}
		m.bodies[at] = append(number(append(body, opCall), wrapper.index), opEnd)
	}

	globals := wasmfile.Find(m.sections, wasmfile.Global)
	c := wasmfile.Read(globals)
	counter := c.Number()
	globals.Body = slices.Concat(number(nil, counter+1), c.Rest, []byte{i32, 1, opConst, 0, opEnd})
	get, set := number([]byte{opGlobalGet}, counter), number([]byte{opGlobalSet}, counter)
	refill := number([]byte{opIsZero, opIf, noValue, opCall}, m.exported("tick"))
	countdown := slices.Concat(get, refill, set, []byte{opEnd}, get, []byte{opConst, 1, opSubtract}, set)
	for _, name := range counted {
		at := m.defined(m.exported(name))
		if m.bodies[at], err = atStartAndLoops(m.bodies[at], countdown); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	m.exports = slices.DeleteFunc(m.exports, func(e exported) bool {
		return !slices.Contains([]string{"memory", "boot", "run", "cabi_realloc"}, e.name)
	})
	return m.save(out)
}

func atStartAndLoops(body, added []byte) ([]byte, error) {
	c := &wasmfile.Cursor{Rest: body}
	c.SkipLocals()
	out := slices.Concat(body[:len(body)-len(c.Rest)], added)
	for len(c.Rest) > 0 {
		rest := c.Rest
		if !c.SkipInstruction() {
			return nil, fmt.Errorf("the instruction %#x is unknown", rest[0])
		}
		if out = append(out, rest[:len(rest)-len(c.Rest)]...); rest[0] == opLoop {
			out = append(out, added...)
		}
	}
	return out, c.Err
}
