//go:build wasip1

// The files of this folder join package runtime, and builder/overlay.go has the runtime call them.
// A program is then an ordinary Go executable that starts when gg calls run.

package runtime

import "unsafe"

// ggOperations is the ids of the operations that the SDK binds, each followed by a comma. The linker sets it.
var ggOperations string

// ggStart starts the runtime, which runs the program and exits.
func ggStart()

// The host calls run and bound-operations before the runtime has started, so they have no goroutine and no heap.

//go:wasmexport run
//go:nosplit
func ggRun(program, programLength, modules, moduleCount uint32) { ggStart() }

// ggSpan is a string or a list as the canonical ABI lays it out.
type ggSpan struct{ address, length uint32 }

//go:nosplit
func ggSpanOf(p unsafe.Pointer, length int) ggSpan { return ggSpan{uint32(uintptr(p)), uint32(length)} }

var (
	ggBound    ggSpan
	ggBoundIDs [256]ggSpan
)

//go:wasmexport bound-operations
//go:nosplit
func ggBoundOperations() unsafe.Pointer {
	count, start := 0, 0
	for i := range len(ggOperations) {
		if ggOperations[i] == ',' {
			ggBoundIDs[count] = ggSpanOf(add(unsafe.Pointer(unsafe.StringData(ggOperations)), uintptr(start)), i-start)
			count, start = count+1, i+1
		}
	}
	ggBound = ggSpanOf(unsafe.Pointer(&ggBoundIDs), count)
	return unsafe.Pointer(&ggBound)
}

// ggArguments stands in for goenvs: a program has a name, no arguments, and an environment only if it is unconfined.
func ggArguments() {
	argslice, envs = []string{"main"}, []string{}
	var count, length size
	if environ_sizes_get(&count, &length) != 0 || count == 0 {
		return
	}
	starts, text := make([]uintptr32, count), make([]byte, length)
	if environ_get(&starts[0], &text[0]) != 0 {
		return
	}
	start := 0
	for i, b := range text {
		if b == 0 {
			envs, start = append(envs, string(text[start:i])), i+1
		}
	}
}
