// Package wasmfile takes a WebAssembly module or component apart into its sections, and puts it together again.
package wasmfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// ModuleHeader is how a core module starts. A component's header is as long.
const ModuleHeader = "\x00asm\x01\x00\x00\x00"

// The ids of a core module's sections.
const (
	Custom   = 0
	Type     = 1
	Import   = 2
	Function = 3
	Table    = 4
	Memory   = 5
	Global   = 6
	Export   = 7
	Element  = 9
	Code     = 10
	Data     = 11
)

// CoreModule is the id of a component's section that holds a core module.
const CoreModule = 1

// ErrMalformed is the error for bytes that end too soon, or are not WebAssembly.
var ErrMalformed = errors.New("not a whole WebAssembly binary")

// Section is one section's contents, and where they start in the outermost binary.
type Section struct {
	ID    byte
	Start uint64
	Body  []byte
}

// Split returns the sections of a module or component that starts at the given offset.
func Split(wasm []byte, start uint64) ([]Section, error) {
	if len(wasm) < len(ModuleHeader) || string(wasm[:4]) != ModuleHeader[:4] {
		return nil, ErrMalformed
	}
	var all []Section
	for rest := wasm[len(ModuleHeader):]; len(rest) > 0; {
		body, after, err := Sized(rest[1:])
		if err != nil {
			return nil, err
		}
		all = append(all, Section{rest[0], start + uint64(len(wasm)-len(after)-len(body)), body})
		rest = after
	}
	return all, nil
}

// Join makes a binary of sections, with the header of the binary that they were split from.
func Join(original []byte, sections []Section) []byte {
	parts := [][]byte{original[:len(ModuleHeader)]}
	for _, section := range sections {
		parts = append(parts, binary.AppendUvarint([]byte{section.ID}, uint64(len(section.Body))), section.Body)
	}
	return bytes.Join(parts, nil)
}

// Find returns the first section with an id, or nil.
func Find(sections []Section, id byte) *Section {
	if i := slices.IndexFunc(sections, func(s Section) bool { return s.ID == id }); i >= 0 {
		return &sections[i]
	}
	return nil
}

// Sized splits off a run of bytes that is preceded by its length.
func Sized(data []byte) (run, rest []byte, err error) {
	size, n := binary.Uvarint(data)
	if n <= 0 || size > uint64(len(data)-n) {
		return nil, nil, ErrMalformed
	}
	return data[n:][:size], data[n:][size:], nil
}
