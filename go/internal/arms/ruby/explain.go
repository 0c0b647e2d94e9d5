package ruby

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/gg/internal/language"
)

const overflowInC = " inside the interpreter, most likely by data that is nested too deeply"

// exitReport is the first line of the guest's report of an exit.
var exitReport = regexp.MustCompile(`^SystemExit: (-?\d+)\n?`)

// explain finishes what the guest could not say itself.
func explain(fault *language.Fault) {
	if exit := exitReport.FindStringSubmatch(fault.Message); exit != nil && fault.Reported {
		fault.Status, _ = strconv.Atoi(exit[1])
		fault.Kind, fault.Message = language.Exit, fault.Message[len(exit[0]):]
	}
	if fault.StackOverflow {
		fault.Message += overflowInC
	}
	// The glue gives up there if it has no room for a result, or for the report of that.
	outOfRoom := func(frame language.Frame) bool {
		return strings.Contains(frame.Function, "reallocate") || strings.Contains(frame.Function, "rb_memerror")
	}
	if fault.Kind == language.Trap && slices.ContainsFunc(fault.Frames, outOfRoom) {
		fault.Kind, fault.Message = language.OutOfMemory, ""
	}
}
