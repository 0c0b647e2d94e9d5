package wasm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	"example.com/gg/internal/wasm/wasmfile"
)

const (
	memorySection    = 5
	dataCountSection = 12
	wasmPage         = 64 << 10
	i32Const, end    = 0x41, 0x0b
	// activeSegment and passiveSegment are the first byte of a data segment.
	activeSegment, passiveSegment = 0, 1
)

// takeSnapshot moves the data out of a component that defines one memory, and returns the memory as that data leaves it.
// Any other component is returned as it is, for the engine to fill its memories.
func takeSnapshot(component []byte) (rest, snapshot []byte, err error) {
	sections, err := wasmfile.Split(component, 0)
	if err != nil {
		return nil, nil, err
	}
	var owner *wasmfile.Section
	var parts []wasmfile.Section
	for i, section := range sections {
		if section.ID != wasmfile.CoreModule {
			continue
		}
		module, err := wasmfile.Split(section.Body, 0)
		if err != nil {
			return nil, nil, err
		}
		if wasmfile.Find(module, memorySection) != nil {
			if owner != nil {
				return component, nil, nil
			}
			owner, parts = &sections[i], module
		}
	}
	data := wasmfile.Find(parts, wasmfile.Data)
	if data == nil {
		return component, nil, nil
	}
	snapshot, segments, err := layOut(wasmfile.Find(parts, memorySection).Body, data.Body)
	if err != nil {
		return component, nil, nil
	}
	if wasmfile.Find(parts, dataCountSection) == nil {
		segments = 0 // No code names one.
	}
	// To code, an active segment that has been copied is as an empty one.
	data.Body = append(binary.AppendUvarint(nil, segments), slices.Repeat([]byte{passiveSegment, 0}, int(segments))...)
	owner.Body = wasmfile.Join(owner.Body, parts)
	return wasmfile.Join(component, sections), snapshot, nil
}

var errNotPlain = errors.New("not one plain memory with data at constant addresses")

// layOut makes a memory from a module's memory and data sections.
func layOut(memories, data []byte) (memory []byte, segments uint64, err error) {
	// One memory, of 32 bits and not shared, with or without a maximum.
	if len(memories) < 3 || memories[0] != 1 || memories[1] > 1 {
		return nil, 0, errNotPlain
	}
	pages, _ := binary.Uvarint(memories[2:])
	segments, n := binary.Uvarint(data)
	if pages == 0 || pages > 1<<15 || n <= 0 {
		return nil, 0, errNotPlain
	}
	memory, data = make([]byte, pages*wasmPage), data[n:]
	for range segments {
		// Wizer leaves an empty one in the place of each that the module had.
		if rest, empty := bytes.CutPrefix(data, []byte{passiveSegment, 0}); empty {
			data = rest
			continue
		}
		if len(data) < 2 || data[0] != activeSegment || data[1] != i32Const {
			return nil, 0, errNotPlain
		}
		// The address is signed, and reads the same unsigned if its sign bit is clear.
		address, n := binary.Uvarint(data[2:])
		if n <= 0 || len(data) < n+3 || data[n+1]&0x40 != 0 || data[n+2] != end {
			return nil, 0, errNotPlain
		}
		var contents []byte
		if contents, data, err = wasmfile.Sized(data[n+3:]); err != nil || address+uint64(len(contents)) > uint64(len(memory)) {
			return nil, 0, errNotPlain
		}
		copy(memory[address:], contents)
	}
	return memory, segments, nil
}
