package cpp

import (
	"cmp"
	"path"
	"regexp"
	"slices"

	"example.com/gg/internal/language"
	"example.com/gg/internal/symbols"
)

// call is a frame of code that was compiled with the program, which includes the templates that it instantiated.
type call struct {
	// function is the name of the frame's function, with its parameters.
	function string
	// place is the author's innermost line in the frame, if any of it is theirs.
	place *language.Location
}

// stack is a fault's call stack in the author's terms.
type stack struct {
	// calls is innermost first.
	calls []call
	// check is the words of the sanitizer's or libc++'s check that trapped, if one did.
	check string
}

// trapMessage is the name of the function that clang pretends to have inlined at a check's trap. libc++ starts its
// words with a place in its own headers.
var trapMessage = regexp.MustCompile(`(?s)^__clang_trap_msg\$[^$]*\$(?:\S+:\d+: )?(.*?)\s*$`)

// entryNames undoes clang's renaming of main.
var entryNames = map[string]string{"__original_main": "main", "__main_argc_argv": "main"}

func readStack(frames []language.Frame, component []byte) (s stack) {
	table, err := symbols.Read(component)
	if err != nil {
		return s
	}
	// A recursion repeats a few offsets many times.
	known := map[uint64][]symbols.Place{}
	for depth, frame := range frames {
		places, ok := known[frame.Offset]
		if !ok {
			places = table.At(frame.Offset)
			known[frame.Offset] = places
		}
		if len(places) == 0 {
			continue
		}
		if m := trapMessage.FindStringSubmatch(places[0].Function); m != nil && depth == 0 {
			s.check = m[1]
		}
		c := call{function: cmp.Or(entryNames[frame.Function], plainName(frame.Function))}
		if i := slices.IndexFunc(places, isAuthoredPlace); i >= 0 {
			c.place = &language.Location{File: path.Clean(places[i].File), Line: places[i].Line, Column: places[i].Column}
		}
		s.calls = append(s.calls, c)
	}
	return s
}

func isAuthoredPlace(p symbols.Place) bool { return isOwnFile(path.Clean(p.File)) && p.Line > 0 }

// innermost returns the author's innermost line, or nil.
func (s stack) innermost() *language.Location {
	for _, c := range s.calls {
		if c.place != nil {
			return c.place
		}
	}
	return nil
}

// recursion returns the call that repeats most, an author's before a library's. The innermost frame of a stack that
// overflowed is only the one that happened not to fit.
func (s stack) recursion() (most call) {
	type site struct {
		function string
		place    language.Location
	}
	counts, best := map[site]int{}, 0
	for _, c := range s.calls {
		key, weight := site{function: c.function}, 1
		if c.place != nil {
			key.place, weight = *c.place, len(s.calls)
		}
		if counts[key] += weight; counts[key] > best {
			most, best = c, counts[key]
		}
	}
	return most
}
