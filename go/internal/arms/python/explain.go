package python

import (
	"regexp"
	"slices"
	"strconv"

	"example.com/gg/internal/language"
)

const (
	overflowInC = " inside the interpreter, most likely by data that is nested too deeply"
	deadlock    = "deadlock: the program waits on a lock, a queue or an event, and there is no other thread to end the wait"
)

var (
	// exitReport is the first line of the guest's report of an exit. The feedback interface's own exit has no place
	// for a line.
	exitReport = regexp.MustCompile(`^SystemExit: (-?\d+)\n`)
	// allocationFailure names the functions in which the bindings and C++ give up for want of memory.
	allocationFailure = regexp.MustCompile(`handle_alloc_error|rust_oom|cabi_realloc|^operator new|^_Zn[wa]m`)
	// endlessWait names those in which the C library traps rather than block its only thread.
	endlessWait = regexp.MustCompile(`pthread_cond_wait|_PyParkingLot_Park`)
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
	switch {
	case trappedIn(fault, allocationFailure):
		// What the bindings print is about Rust.
		fault.Kind, fault.Message, fault.Stderr = language.OutOfMemory, "", ""
	case trappedIn(fault, endlessWait):
		fault.Kind, fault.Message = language.Throw, deadlock
	}
}

func trappedIn(fault *language.Fault, functions *regexp.Regexp) bool {
	return fault.Kind == language.Trap &&
		slices.ContainsFunc(fault.Frames, func(frame language.Frame) bool { return functions.MatchString(frame.Function) })
}
