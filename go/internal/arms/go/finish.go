package golang

import (
	"slices"

	"example.com/gg/internal/wasm/wasmfile"
)

// finish readies the linker's output to be a guest, and reads its line table.
func (t *toolchain) finish(linked []byte) ([]byte, *lineTable, error) {
	sections, err := wasmfile.Split(linked, 0)
	if err != nil {
		return nil, nil, err
	}
	memory, err := joinSegments(wasmfile.Find(sections, wasmfile.Data))
	if err != nil {
		return nil, nil, err
	}
	lines, err := readLineTable(memory, wasmfile.Read(wasmfile.Find(sections, wasmfile.Code)).Number())
	if err != nil {
		return nil, nil, err
	}
	if err := addTicks(sections, lines); err != nil {
		return nil, nil, err
	}
	if sections, err = dropTable(sections); err != nil {
		return nil, nil, err
	}
	return wasmfile.Join(linked, append(sections, t.componentType...)), lines, nil
}

// joinSegments makes one data segment of the linker's, and returns it: the start of memory. The linker leaves out each
// run of zeros, which makes tens of thousands of segments, and the engine is slow over each.
func joinSegments(section *wasmfile.Section) ([]byte, error) {
	data := wasmfile.Read(section)
	memory := make([]byte, 0, 2*len(data.Rest))
	for range data.Number() {
		if !data.Skip(0, opI32Const) {
			return nil, wasmfile.ErrMalformed
		}
		address := int(data.Number())
		data.Skip(opEnd)
		segment := data.Sized()
		memory = append(memory, make([]byte, max(address+len(segment)-len(memory), 0))...)
		copy(memory[address:], segment)
	}
	if data.Err != nil {
		return nil, data.Err
	}
	section.Body = slices.Concat([]byte{1, 0, opI32Const, 0, opEnd}, unsigned(uint64(len(memory))), memory)
	return memory, nil
}
