// Package symbols maps the offsets in a WebAssembly call stack to source lines, through DWARF 4. It knows no language.
package symbols

import (
	"debug/dwarf"
	"errors"
	"fmt"
	"slices"

	"example.com/gg/internal/wasm/wasmfile"
)

// Place is a position in source code. A Line of 0 is code that the compiler gave no line.
type Place struct {
	// Function is the unqualified name. It may be empty for a function that nothing was inlined into.
	Function     string
	File         string
	Line, Column uint32
}

// Table is one module's debug information.
type Table struct {
	data *dwarf.Data
	code wasmfile.Section
	// maxEntries is how many entries there is room for.
	maxEntries int
}

// Read finds the debug information in a core module, or in the first module of a component that has any.
func Read(wasm []byte) (*Table, error) {
	all, err := modules(wasm, 0)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(all, func(m module) bool { return m.custom[".debug_info"] != nil })
	if i < 0 {
		return nil, errors.New("the binary has no debug information")
	}
	debug := func(name string) []byte { return all[i].custom[".debug_"+name] }
	data, err := dwarf.New(debug("abbrev"), nil, nil, debug("info"), debug("line"), nil, debug("ranges"), debug("str"))
	if err != nil {
		return nil, fmt.Errorf("reading the debug information: %w", err)
	}
	return &Table{data, all[i].code, len(debug("info"))}, nil
}

// At returns the place of the instruction at an offset into the binary that Read was given, followed by each call
// that it was inlined through, innermost first. It returns nothing for code without debug information.
func (t *Table) At(offset uint64) []Place {
	if offset < t.code.Start || offset-t.code.Start >= uint64(len(t.code.Body)) {
		return nil
	}
	address := offset - t.code.Start
	entries := t.data.Reader()
	unit, err := entries.SeekPC(address)
	if err != nil {
		return nil
	}
	lines, err := t.data.LineReader(unit)
	if err != nil || lines == nil {
		return nil
	}
	row, ok := rowAt(lines, address, t.code.Body[address] == loopOpcode)
	if !ok {
		return nil
	}

	places := []Place{{File: fileName(row.File), Line: uint32(row.Line), Column: uint32(row.Column)}}
	files := lines.Files()
	for _, scope := range slices.Backward(t.scopesAt(entries, max(address, row.Address))) {
		places[len(places)-1].Function = t.name(scope)
		if file, ok := scope.Val(dwarf.AttrCallFile).(int64); ok && file >= 0 && file < int64(len(files)) {
			line, _ := scope.Val(dwarf.AttrCallLine).(int64)
			column, _ := scope.Val(dwarf.AttrCallColumn).(int64)
			places = append(places, Place{File: fileName(files[file]), Line: uint32(line), Column: uint32(column)})
		}
	}
	return places
}

// rowAt finds the line table's row for an address. The head of a loop, where the engine stops a program whose time
// is up, has no line of its own, and takes that of the first instruction after it that has one.
//
// It scans, because LineReader.SeekPC assumes an order that the linker does not keep.
func rowAt(lines *dwarf.LineReader, address uint64, loop bool) (hit dwarf.LineEntry, ok bool) {
	previous := dwarf.LineEntry{EndSequence: true}
	var start uint64
	for row := previous; lines.Next(&row) == nil; previous = row {
		if previous.EndSequence {
			start = row.Address
		}
		dropped := start == 0 || start >= tombstone
		if !ok && !dropped && !previous.EndSequence && previous.Address <= address && address < row.Address {
			hit, ok = previous, true
		}
		// A function's first row stands for its declaration, and covers whatever comes before the first statement.
		lineless := hit.Line == 0 || (hit.Address == start && hit.Column == 0)
		switch {
		case ok && (!loop || !lineless || row.EndSequence):
			return hit, true
		case ok && row.Line != 0:
			return row, true
		}
	}
	return hit, ok
}

const (
	loopOpcode = 0x03
	// tombstone is the lowest of the addresses that the linker gives to code that it dropped.
	tombstone = 0xffff_fffe
)

// scopesAt returns the function and the inlined calls that hold an address, outermost first.
// The reader must be at the first child of the address's unit.
func (t *Table) scopesAt(entries *dwarf.Reader, address uint64) []*dwarf.Entry {
	var scopes []*dwarf.Entry
	// In a unit that ends inside a number, the reader finds empty entries for ever.
	for range t.maxEntries {
		entry, err := entries.Next()
		if err != nil || entry == nil || entry.Tag == dwarf.TagCompileUnit {
			return scopes
		}
		if entry.Tag != dwarf.TagSubprogram && entry.Tag != dwarf.TagInlinedSubroutine {
			continue
		}
		ranges, _ := t.data.Ranges(entry)
		if slices.ContainsFunc(ranges, func(r [2]uint64) bool { return r[0] <= address && address < r[1] }) {
			scopes = append(scopes, entry)
		} else {
			entries.SkipChildren()
		}
	}
	return scopes
}

func (t *Table) name(scope *dwarf.Entry) string {
	if origin, ok := scope.Val(dwarf.AttrAbstractOrigin).(dwarf.Offset); ok {
		entries := t.data.Reader()
		entries.Seek(origin)
		if entry, err := entries.Next(); err == nil && entry != nil {
			scope = entry
		}
	}
	name, _ := scope.Val(dwarf.AttrName).(string)
	return name
}

func fileName(file *dwarf.LineFile) string {
	if file == nil {
		return ""
	}
	return file.Name
}
