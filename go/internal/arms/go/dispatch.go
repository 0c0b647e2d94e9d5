package golang

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"

	"example.com/gg/internal/wasm/wasmfile"
)

// Go can resume a goroutine in any function, so its linker puts them all in the table. The engine compiles an entry
// from the host for each function there, which takes longer than all the functions themselves. One function that
// switches on the table's index takes the table's place, which saves 50 ms of a turn of 206.

// goFunction is the index of the type of every Go function: it takes a block, and returns whether the stack unwinds.
const goFunction = 0

// dropTable returns the sections of a linked module without its table.
func dropTable(sections []wasmfile.Section) ([]wasmfile.Section, error) {
	typeSection, functionSection := wasmfile.Find(sections, wasmfile.Type), wasmfile.Find(sections, wasmfile.Function)
	codeSection := wasmfile.Find(sections, wasmfile.Code)
	types, functions, code := wasmfile.Read(typeSection), wasmfile.Read(functionSection), wasmfile.Read(codeSection)
	// Go imports nothing but functions.
	imports := wasmfile.Read(wasmfile.Find(sections, wasmfile.Import)).Number()
	typeCount, count, _ := types.Number(), functions.Number(), code.Number()
	if err := cmp.Or(types.Err, functions.Err, code.Err); err != nil {
		return nil, err
	}
	typeSection.Body = slices.Concat(unsigned(typeCount+1), types.Rest, []byte{typeFunction, 2, typeI32, typeI32, 1, typeI32})
	functionSection.Body = slices.Concat(unsigned(count+1), functions.Rest, unsigned(typeCount))

	bodies := append(make([]byte, 0, len(code.Rest)+16*int(count)), unsigned(count+1)...)
	call := append([]byte{opCall}, unsigned(imports+count)...)
	var body []byte
	for range count {
		body = replaceTableCalls(body[:0], code.Sized(), call)
		bodies = wasmfile.AppendSized(bodies, body)
	}
	codeSection.Body = wasmfile.AppendSized(bodies, dispatcher(imports, count, functions))
	return slices.DeleteFunc(sections, func(s wasmfile.Section) bool {
		return s.ID == wasmfile.Table || s.ID == wasmfile.Element
	}), cmp.Or(code.Err, functions.Err)
}

// replaceTableCalls appends a function's body to out, with call in the place of each call through the table.
func replaceTableCalls(out, body, call []byte) []byte {
	tableCall := []byte{opCallTable, goFunction, 0}
	c := wasmfile.Cursor{Rest: body}
	c.SkipLocals()
	// The same bytes may be part of a constant, so instructions are read for as long as the bytes lie ahead.
	for next := bytes.Index(c.Rest, tableCall); next >= 0; next = bytes.Index(c.Rest, tableCall) {
		for behind := len(c.Rest) - next; len(c.Rest) > behind; {
			c.SkipInstruction()
		}
		if before := body[:len(body)-len(c.Rest)]; c.Skip(tableCall...) {
			out, body = append(append(out, before...), call...), c.Rest
		}
	}
	return append(out, body...)
}

// dispatcher is the body of func(block, index) { switch index { case firstFunction: return first(block); ... } }.
func dispatcher(imports, count uint64, types *wasmfile.Cursor) []byte {
	const noLocals, block, index = 0, 0, 1
	body := append([]byte{noLocals}, bytes.Repeat([]byte{opBlock, typeNone}, int(count)+1)...)
	body = append(wasmfile.AppendSigned(append(body, opLocalGet, index, opI32Const), firstFunction), opI32Sub, opBranchTable)
	body = binary.AppendUvarint(body, count)
	for depth := range count + 1 {
		body = binary.AppendUvarint(body, depth)
	}
	for function := range count {
		body = append(body, opEnd)
		if types.Number() != goFunction {
			body = append(body, opUnreachable)
			continue
		}
		body = append(binary.AppendUvarint(append(body, opLocalGet, block, opCall), imports+function), opReturn)
	}
	return append(body, opEnd, opUnreachable, opEnd)
}
