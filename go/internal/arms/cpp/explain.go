package cpp

import (
	"cmp"
	"slices"
	"strings"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/callstack"
)

// explain rewrites a fault in C++'s own words, at the author's line.
func explain(fault *language.Fault, component []byte) {
	stack := callstack.Read(fault.Frames, component, isOwnFile)
	fault.Location = stack.Innermost()
	check := failedCheck(fault, stack)
	trapped := fault.Kind == language.Trap

	switch r, reported := parseReport(fault.Message); {
	case fault.Reported && reported:
		fault.Message = r.words()
		if isAboutThreads(r) {
			fault.Message += "\n" + noThreads
		}
	case callstack.Overflowed(fault):
		culprit := stack.Recursion()
		fault.Kind, fault.Message, fault.Location = language.Throw, callstack.OverflowWords(functionName(culprit)), culprit.Authored
	case check != "" && (trapped || fault.Kind == language.OutOfMemory):
		fault.Message = cmp.Or(checkWords[check], check)
		if trapped {
			fault.Kind = language.Throw
		}
	case trapped && strings.Contains(fault.Message, "uninitialized element"):
		// The linker leaves only slot 0 of the function table empty.
		fault.Kind, fault.Message = language.Throw, nullCall
	case trapped && len(fault.Frames) > 0 && fault.Frames[0].Function == "cabi_realloc":
		fault.Kind, fault.Message = language.OutOfMemory, noRoomForResult
	}
	if fault.Location != nil {
		fault.Message = strings.TrimPrefix(fault.Message+"\n"+at(*fault.Location), "\n")
	}
}

// isAboutThreads recognises libc++'s errors for starting a thread, and for waiting on one that cannot exist.
func isAboutThreads(r report) bool {
	return r.class == "std::system_error" && slices.ContainsFunc(
		[]string{"thread constructor failed", "condition_variable wait failed"},
		func(words string) bool { return strings.HasPrefix(r.text, words) })
}
