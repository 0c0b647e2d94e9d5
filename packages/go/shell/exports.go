//go:build wasip1

// The files of this folder join package runtime, and builder/overlay.go has the runtime call them.
// A program is then an ordinary Go executable that starts when gg calls run.

package runtime

// ggStart starts the runtime, which runs the program and exits.
func ggStart()

// The host calls run before the runtime has started, so it has no goroutine and no heap.

//go:wasmexport run
//go:nosplit
func ggRun(program, programLength, modules, moduleCount uint32) { ggStart() }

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
