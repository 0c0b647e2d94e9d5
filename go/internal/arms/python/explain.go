package python

import (
	"regexp"
	"slices"
	"strconv"

	"example.com/gg/internal/language"
)

const overflowInC = " inside the interpreter, most likely by data that is nested too deeply"

var (
	// exitReport is the first line of the guest's report of an exit. The feedback interface's own exit has no place
	// for a line.
	exitReport = regexp.MustCompile(`^SystemExit: (-?\d+)\n`)
	// allocationFailure names the functions in which the bindings give up for want of memory.
	allocationFailure = regexp.MustCompile(`handle_alloc_error|rust_oom|cabi_realloc`)
)

// explain finishes what the guest could not say itself.
func explain(fault *language.Fault) {
	if exit := exitReport.FindStringSubmatch(fault.Message); exit != nil && fault.Reported {
		// Past the range of an int, this is the nearest one.
		fault.Status, _ = strconv.Atoi(exit[1])
		fault.Kind, fault.Message = language.Exit, fault.Message[len(exit[0]):]
	}
	if fault.StackOverflow {
		fault.Message += overflowInC
	}
	gaveUp := func(frame language.Frame) bool { return allocationFailure.MatchString(frame.Function) }
	if fault.Kind == language.Trap && slices.ContainsFunc(fault.Frames, gaveUp) {
		fault.Kind, fault.Message = language.OutOfMemory, ""
	}
}
