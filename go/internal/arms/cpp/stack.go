package cpp

import (
	"cmp"
	"regexp"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/callstack"
)

// trapMessage is the name of the function that clang pretends to have inlined at a check's trap. libc++ starts its
// words with a place in its own headers.
var trapMessage = regexp.MustCompile(`(?s)^__clang_trap_msg\$[^$]*\$(?:\S+:\d+: )?(.*?)\s*$`)

// entryNames undoes clang's renaming of main.
var entryNames = map[string]string{"__original_main": "main", "__main_argc_argv": "main"}

// functionName is the name of a call's function, with its parameters.
func functionName(call callstack.Call) string {
	return cmp.Or(entryNames[call.Function], plainName(call.Function))
}

// failedCheck returns the words of the sanitizer's or libc++'s check that trapped, if one did.
func failedCheck(fault *language.Fault, stack callstack.Stack) string {
	if len(stack) > 0 && stack[0].Function == fault.Frames[0].Function {
		if m := trapMessage.FindStringSubmatch(stack[0].Places[0].Function); m != nil {
			return m[1]
		}
	}
	return ""
}
