package componentize

import (
	"bytes"
	"encoding/binary"
	"slices"

	"example.com/gg/internal/wasm/wasmfile"
)

// The engine compiles an entry from the host for each function in a table, which costs more than most of the functions
// do. So each call through the table becomes a call of a dispatcher, which searches for the index among the functions
// of that type. No instruction moves, so the debug information stays true. That saves the engine 12 to 35 ms on a C++
// program that uses streams, and 23 on a Rust one that uses regex, but under 2 on a small one.

// The instructions that are written here.
const (
	opUnreachable = 0x00
	opNop         = 0x01
	opIf          = 0x04
	opElse        = 0x05
	opEnd         = 0x0b
	opReturn      = 0x0f
	opCall        = 0x10
	opCallTable   = 0x11
	opLocalGet    = 0x20
	opI32Const    = 0x41
	opI32Eq       = 0x46
	opI32Less     = 0x49
)

// strangeType is that of no function in a program: it takes a reference.
var strangeType = []byte{typeFunction, 1, 0x70, 0}

// slot is an entry of the table.
type slot struct{ index, function uint64 }

// emptyTable returns the module with none of its functions in its table. One that does anything with its table but
// call through it is returned as it is.
func (m parsed) emptyTable() []byte {
	module, types, signatures, sections := m.binary, m.types, m.signatures, slices.Clone(m.sections)
	elementSection, codeSection := wasmfile.Find(sections, wasmfile.Element), wasmfile.Find(sections, wasmfile.Code)
	elements := wasmfile.Read(elementSection)
	// The linker writes one segment, which starts after the null pointer.
	segment := []byte{1, 0, opI32Const, 1, opEnd}
	if !elements.Skip(segment...) || codeSection == nil {
		return module
	}
	slots, size := map[string][]slot{}, elements.Count()
	for i := range uint64(size) {
		function := elements.Number()
		if elements.Err != nil || function >= uint64(len(signatures)) {
			return module
		}
		slots[signatures[function]] = append(slots[signatures[function]], slot{i + 1, function})
	}

	typeSection, functionSection := wasmfile.Find(sections, wasmfile.Type), wasmfile.Find(sections, wasmfile.Function)
	if typeSection == nil || functionSection == nil {
		return module
	}
	newTypes, functions, code := listOf(typeSection), listOf(functionSection), listOf(codeSection)
	before, count := len(codeSection.Body)-len(code.entries), code.count
	var added list
	define := func(signature, body []byte) []byte {
		functions.add(newTypes.add(signature))
		added.add(wasmfile.AppendSized(nil, body))
		return binary.AppendUvarint(nil, uint64(len(signatures))+added.count-1)
	}
	calls := map[uint64][]byte{}
	replaced := replaceTableCalls(code.entries, func(t uint64) []byte {
		if calls[t] == nil && t < uint64(len(types)) {
			calls[t] = append([]byte{opCall}, define(dispatcher(t, types[t], slots[types[t]]))...)
		}
		return calls[t]
	})
	// An index that a dispatcher does not find goes to the table, which traps in the same words as before.
	stranger := define(strangeType, trapping)
	elementSection.Body = slices.Concat(binary.AppendUvarint(segment, uint64(size)), bytes.Repeat(stranger, size))
	head := binary.AppendUvarint(nil, count+added.count)
	if !replaced || len(head) != before {
		return module
	}
	typeSection.Body, functionSection.Body = newTypes.bytes(), functions.bytes()
	codeSection.Body = slices.Concat(head, code.entries, added.entries)
	return wasmfile.Join(module, sections)
}

// listOf copies a section's entries.
func listOf(section *wasmfile.Section) list {
	c := wasmfile.Read(section)
	count := c.Number()
	return list{count, slices.Clone(c.Rest)}
}

// replaceTableCalls overwrites each call through the table with the instruction for its type, and reports whether it could.
func replaceTableCalls(bodies []byte, callFor func(uint64) []byte) bool {
	all := wasmfile.Cursor{Rest: bodies}
	for len(all.Rest) > 0 {
		c := wasmfile.Cursor{Rest: all.Sized()}
		c.SkipLocals()
		for len(c.Rest) > 0 {
			at := c.Rest
			if at[0] != opCallTable {
				if !c.SkipInstruction() {
					return false
				}
				continue
			}
			c.Rest = at[1:]
			call, table := callFor(c.Number()), c.Number()
			at = at[:len(at)-len(c.Rest)]
			if call == nil || table != 0 || len(call) > len(at) {
				return false
			}
			for i := copy(at, call); i < len(at); i++ {
				at[i] = opNop
			}
		}
		if c.Err != nil {
			return false
		}
	}
	return true
}

// dispatcher returns the type and the body of a function that takes the arguments of a call, and then a table's index.
func dispatcher(typeIndex uint64, signature string, slots []slot) (_, body []byte) {
	const noLocals, typeNone, typeI32 = 0, 0x40, 0x7f
	c := wasmfile.Cursor{Rest: []byte(signature[1:])}
	parameters := c.Sized()
	var arguments []byte
	for i := range uint64(len(parameters)) {
		arguments = binary.AppendUvarint(append(arguments, opLocalGet), i)
	}
	index := binary.AppendUvarint([]byte{opLocalGet}, uint64(len(parameters)))
	body = []byte{noLocals}
	test := func(op byte, than uint64) {
		body = wasmfile.AppendSigned(append(append(body, index...), opI32Const), uint32(than))
		body = append(body, op, opIf, typeNone)
	}
	var search func([]slot)
	search = func(slots []slot) {
		if middle := len(slots) / 2; middle > 0 {
			test(opI32Less, slots[middle].index)
			search(slots[:middle])
			body = append(body, opElse)
			search(slots[middle:])
		} else {
			test(opI32Eq, slots[0].index)
			body = append(binary.AppendUvarint(append(append(body, arguments...), opCall), slots[0].function), opReturn)
		}
		body = append(body, opEnd)
	}
	if len(slots) > 0 {
		search(slots)
	}
	body = slices.Concat(body, arguments, index, binary.AppendUvarint([]byte{opCallTable}, typeIndex), []byte{0, opEnd})
	return append(wasmfile.AppendSized([]byte{typeFunction}, append(slices.Clone(parameters), typeI32)), c.Rest...), body
}
