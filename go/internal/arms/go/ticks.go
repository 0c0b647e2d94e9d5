package golang

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"example.com/gg/internal/wasm/wasmfile"
)

// Every loop of a Go function goes through one WebAssembly loop at its head, which dispatches on the number of the next
// block. That is where the engine stops it at the deadline, so the engine cannot say which line was running. The head of
// each function outside the runtime therefore counts jumps, and now and then calls the shell, which can.

const (
	tickExport = "gg-tick"
	// The globals that hold the stack pointer and, as a closure is entered, its captured variables.
	stackPointer, closure = 0, 1
	// nextBlock is the parameter that the loop dispatches on.
	nextBlock = 0
)

// addTicks changes the sections of a linked module.
func addTicks(sections []wasmfile.Section, lines *lineTable) error {
	tick, err := exportedFunction(sections, tickExport)
	if err != nil {
		return err
	}
	globalSection, codeSection := wasmfile.Find(sections, wasmfile.Global), wasmfile.Find(sections, wasmfile.Code)
	globals, code := wasmfile.Read(globalSection), wasmfile.Read(codeSection)
	counter, count := globals.Number(), code.Number()
	if err := cmp.Or(globals.Err, code.Err); err != nil {
		return err
	}
	const mutable = 1
	globalSection.Body = slices.Concat(unsigned(counter+1), globals.Rest, []byte{typeI32, mutable, opI32Const, 1, opEnd})

	bodies := append(make([]byte, 0, len(code.Rest)+len(code.Rest)/16), unsigned(count)...)
	for index := range int(count) {
		body := code.Sized()
		if head := loopHead(body); head > 0 && mayTick(lines.at(index, 0).place.File) {
			body = slices.Concat(body[:head], countdown(byte(counter), tick, index), body[head:])
		}
		bodies = wasmfile.AppendSized(bodies, body)
	}
	codeSection.Body = bodies
	return code.Err
}

// mayTick is false for the files of the runtime, which may run before the shell can, or where no import may be called.
func mayTick(file string) bool {
	return strings.HasSuffix(file, ".go") && !strings.HasPrefix(file, "runtime/") && !strings.HasPrefix(file, "internal/")
}

func exportedFunction(sections []wasmfile.Section, name string) (uint64, error) {
	exports := wasmfile.Read(wasmfile.Find(sections, wasmfile.Export))
	for range exports.Number() {
		if exported, _, index := exports.Sized(), exports.Number(), exports.Number(); string(exported) == name {
			return index, nil
		}
	}
	return 0, errors.New("the linked Go program does not export " + name)
}

// loopHead returns the offset just inside a function's dispatching loop, or 0 if it has none.
func loopHead(body []byte) int {
	c := wasmfile.Cursor{Rest: body}
	c.SkipLocals()
	if c.Skip(opGlobalGet, stackPointer, opLocalSet) {
		c.Number()
	}
	c.Skip(opBlock, typeNone)
	if !c.Skip(opLoop, typeNone) {
		return 0
	}
	return len(body) - len(c.Rest)
}

// countdown is the code for: if counter--; counter == 0 { counter = tick(function, nextBlock, stackPointer) }.
// The call changes the closure register, which waits on the operand stack.
func countdown(counter byte, tick uint64, index int) []byte {
	return slices.Concat([]byte{
		opGlobalGet, counter, opI32Const, 1, opI32Sub, opGlobalSet, counter,
		opGlobalGet, counter, opI32Eqz, opIf, typeNone, opGlobalGet, closure,
	}, wasmfile.AppendSigned([]byte{opI32Const}, uint32(firstFunction+index)), []byte{
		opLocalGet, nextBlock, opGlobalGet, stackPointer, opCall,
	}, unsigned(tick), []byte{opGlobalSet, counter, opGlobalSet, closure, opEnd})
}
