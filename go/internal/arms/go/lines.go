package golang

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"

	"example.com/gg/internal/language"
	"example.com/gg/internal/wasm/wasmfile"
)

// Go's program counter on WebAssembly is a function's number, counted from firstFunction, above the number of a block
// in that function.
const (
	firstFunction = 0x1000
	blockBits     = 16
)

// lineTableHeader is the format's number, then the sizes of an instruction and of a pointer.
const lineTableHeader = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// lineTable is the table from which Go's runtime prints tracebacks. debug/gosym cannot read it for WebAssembly.
type lineTable struct {
	count                                    int
	names, units, files, programs, functions []byte
}

// frame is a call in a traceback.
type frame struct {
	function string
	place    language.Location
}

// authored tells the program and its modules from the libraries and the SDK, whose files are named with their folders.
func (f frame) authored() bool {
	return strings.HasSuffix(f.place.File, ".go") && !strings.Contains(f.place.File, "/")
}

// readLineTable finds the table in the memory of a module with count functions.
func readLineTable(memory []byte, count uint64) (*lineTable, error) {
	// The program's own constants come first, and may hold anything.
	start := bytes.LastIndex(memory, binary.LittleEndian.AppendUint64([]byte(lineTableHeader), count))
	if start < 0 {
		return nil, errors.New("the linked Go program has no line table")
	}
	table := memory[start:]
	part := func(field uint32) []byte { return from(table, word(table, 8*field)) }
	return &lineTable{int(count), part(4), part(5), part(6), part(7), part(8)}, nil
}

// at returns the frame for a block of the function with an index in the code section.
func (t *lineTable) at(index int, block uint32) frame {
	if index < 0 || index >= t.count {
		return frame{}
	}
	// The places of the fields of runtime._func.
	const name, fileProgram, lineProgram, unit = 4, 20, 24, 32
	function := from(t.functions, word(t.functions, 8*uint32(index)+4))
	found := frame{function: text(t.names, word(function, name))}
	file, line := t.value(word(function, fileProgram), block), t.value(word(function, lineProgram), block)
	if file >= 0 && line > 0 {
		found.place.File = text(t.files, word(t.units, 4*(word(function, unit)+uint32(file))))
		found.place.Line = uint32(line)
	}
	return found
}

// value runs a program of steps, each a change of the value and how many blocks it holds for. It is -1 for no value.
func (t *lineTable) value(program, block uint32) int64 {
	steps := wasmfile.Cursor{Rest: from(t.programs, program)}
	value, end := int64(-1), uint64(0)
	for program != 0 && steps.Err == nil {
		change := steps.Number()
		if change == 0 && end > 0 {
			break
		}
		value += int64(change>>1) ^ -int64(change&1)
		if end += steps.Number(); uint64(block) < end {
			return value
		}
	}
	return -1
}

// call returns the frame that makes the call at an offset of the binary. Just before a call, Go's code stores the
// program counter to return to. The frame is empty if there is no call, as where the engine stopped a function.
func (t *lineTable) call(wasm []byte, offset uint64) frame {
	const pcSize, reach = 5, 48
	if offset < reach || offset >= uint64(len(wasm)) || wasm[offset] != opCall {
		return frame{}
	}
	before := wasm[offset-reach : offset]
	store := bytes.LastIndex(before, []byte{opI64Store, 3, 0})
	if store <= pcSize || before[store-pcSize-1] != opI64Const {
		return frame{}
	}
	next, _ := binary.Uvarint(before[store-pcSize : store])
	pc := next - 1
	return t.at(int(pc>>blockBits)-firstFunction, uint32(pc%(1<<blockBits)))
}

func from(data []byte, offset uint32) []byte { return data[min(int(offset), len(data)):] }

// word reads 32 bits. The linker leaves out the zeros at the end of the data.
func word(data []byte, offset uint32) uint32 {
	var bits [4]byte
	copy(bits[:], from(data, offset))
	return binary.LittleEndian.Uint32(bits[:])
}

func text(data []byte, offset uint32) string {
	name, _, _ := bytes.Cut(from(data, offset), []byte{0})
	return string(name)
}
