// Package callstack reads a fault's WebAssembly frames in the author's terms, for an arm whose compiler writes DWARF.
package callstack

import (
	"path"
	"regexp"
	"slices"

	"example.com/gg/internal/language"
	"example.com/gg/internal/wasm/symbols"
)

// Call is a frame of code that was compiled with the program, which includes the generic code that it instantiated.
type Call struct {
	// Function is the frame's name in the name section.
	Function string
	// Places is the frame's instruction, followed by each call that it was inlined through. It is never empty.
	Places []symbols.Place
	// Authored is the author's innermost line in the frame, if any of it is theirs.
	Authored *language.Location
}

// Stack is innermost first.
type Stack []Call

// Read returns the frames that have debug information. isOwnFile tells the author's files from the rest.
func Read(frames []language.Frame, component []byte, isOwnFile func(string) bool) (stack Stack) {
	table, err := symbols.Read(component)
	if err != nil {
		return nil
	}
	// A recursion repeats a few offsets many times.
	known := map[uint64]Call{}
	for _, frame := range frames {
		call, ok := known[frame.Offset]
		if !ok {
			call = Call{Function: frame.Function, Places: table.At(frame.Offset)}
			if i := slices.IndexFunc(call.Places, func(p symbols.Place) bool { return p.Line > 0 && isOwnFile(path.Clean(p.File)) }); i >= 0 {
				at := call.Places[i]
				call.Authored = &language.Location{File: path.Clean(at.File), Line: at.Line, Column: at.Column}
			}
			known[frame.Offset] = call
		}
		if len(call.Places) > 0 {
			stack = append(stack, call)
		}
	}
	return stack
}

// Innermost returns the author's innermost line, or nil.
func (s Stack) Innermost() *language.Location {
	for _, call := range s {
		if call.Authored != nil {
			return call.Authored
		}
	}
	return nil
}

// Recursion returns the call that repeats most, an author's before a library's. The innermost frame of a stack that
// overflowed is only the one that happened not to fit.
func (s Stack) Recursion() (most Call) {
	type site struct {
		function string
		place    language.Location
	}
	counts, best := map[site]int{}, 0
	for _, call := range s {
		key, weight := site{function: call.Function}, 1
		if call.Authored != nil {
			key.place, weight = *call.Authored, len(s)
		}
		if counts[key] += weight; counts[key] > best {
			most, best = call, counts[key]
		}
	}
	return most
}

// belowStack matches the engine's words for an access within 256 MiB of 4 GiB. A stack that lies first in linear
// memory ends at address 0, so a frame that does not fit wraps around to there.
var belowStack = regexp.MustCompile(`\baddress 0x(f|10)[0-9a-f]{7}\b`)

// Overflowed reports whether the engine's stack ran out, or the one that the linker put first in memory.
func Overflowed(fault *language.Fault) bool {
	return fault.StackOverflow || fault.Kind == language.Trap && belowStack.MatchString(fault.Message)
}

// OverflowWords words an overflow in a function, whose name may be unknown.
func OverflowWords(function string) string {
	const causes = ": the recursion is endless or too deep, or the local variables are too large"
	if function == "" {
		return "stack overflow" + causes
	}
	return "stack overflow in " + function + causes
}
