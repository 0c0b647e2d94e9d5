package rust

import (
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/callstack"
)

const (
	noThreads       = "A program has one thread, so std::thread cannot start another."
	noRoomForResult = "The result of a call did not fit in the heap."
)

// bulkOutOfBounds is the engine's words, without an address, for a fill or a copy outside memory. Short of unsafe code,
// that is a large local variable in a frame that did not fit.
const bulkOutOfBounds = "wasm trap: out of bounds memory access"

// explain puts a fault at the author's line. The shell has already worded those that it reported.
func explain(fault *language.Fault, component []byte) {
	stack := callstack.Read(fault.Frames, component, isOwnFile)
	if fault.Location == nil || !isOwnFile(fault.Location.File) {
		fault.Location = stack.Innermost()
	}
	switch {
	case fault.Reported && strings.Contains(fault.Message, "failed to spawn thread"):
		fault.Message += "\n" + noThreads
	case callstack.Overflowed(fault), fault.Kind == language.Trap && fault.Message == bulkOutOfBounds:
		culprit, function := stack.Recursion(), ""
		if culprit.Authored != nil {
			function = functionName(culprit)
		}
		fault.Kind, fault.Message, fault.Location = language.Throw, callstack.OverflowWords(function), culprit.Authored
	case fault.Kind == language.Trap && slices.ContainsFunc(fault.Frames, isResultAllocator):
		fault.Kind, fault.Message = language.OutOfMemory, noRoomForResult
	}
	if fault.Location != nil {
		fault.Message = strings.TrimPrefix(fault.Message+"\n    at "+fault.Location.String(), "\n")
	}
}

// functionName is a function's path as the program spells it.
func functionName(call callstack.Call) string {
	return strings.ReplaceAll(demangle.Filter(call.Function), "program::", "")
}

// isResultAllocator recognises the function through which the host allocates. No report can be made from inside it.
func isResultAllocator(frame language.Frame) bool { return frame.Function == "cabi_realloc" }
