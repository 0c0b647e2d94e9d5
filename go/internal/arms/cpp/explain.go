package cpp

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/language"
)

// belowStack matches the engine's words for an access within 256 MiB of 4 GiB. The stack in linear memory ends at
// address 0, so a frame that does not fit wraps around to there.
var belowStack = regexp.MustCompile(`\baddress 0x(f|10)[0-9a-f]{7}\b`)

// explain rewrites a fault in C++'s own words, at the author's line.
func explain(fault *language.Fault, component []byte) {
	s := readStack(fault.Frames, component)
	fault.Location = s.innermost()
	trapped := fault.Kind == language.Trap

	switch r, reported := parseReport(fault.Message); {
	case fault.Reported && reported:
		fault.Message = r.words()
		if isAboutThreads(r) {
			fault.Message += "\n" + noThreads
		}
	case fault.StackOverflow, trapped && belowStack.MatchString(fault.Message):
		culprit := s.recursion()
		fault.Kind, fault.Message, fault.Location = language.Throw, stackOverflow(culprit.function), culprit.place
	case s.check != "" && (trapped || fault.Kind == language.OutOfMemory):
		fault.Message = cmp.Or(checkWords[s.check], s.check)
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
