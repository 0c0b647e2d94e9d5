// Package javascript is the JavaScript arm: the quickjs-ng guest runs each program, as written, as an ES module.
package javascript

import (
	"slices"

	"example.com/gg/internal/language"
)

const (
	// ID is the arm that owns the guest.
	ID = "javascript"
	// GuestPath is the runfiles path of //packages/javascript:guest.
	GuestPath = "packages/javascript/guest.cwasm"
)

type arm struct{}

// New returns the JavaScript arm.
func New() language.Arm { return arm{} }

func (arm) Descriptor() language.Descriptor {
	return language.Descriptor{
		ID:          ID,
		Name:        "JavaScript",
		Separator:   ".",
		ProgramFile: "program.js",
		Extensions:  []string{".js", ".mjs"},
		Print:       "console.log",
		Lexicon:     Lexicon,
		Guest:       &language.Guest{Path: GuestPath},
	}
}

func (arm) Prepare(_ *language.Context, program language.Program) (language.Prepared, error) {
	return language.Prepared{Source: program.Source, Explain: Explain}, nil
}

// Explain names the fault that the guest cannot report: memory that runs out while the host is handing it a value,
// when a component may not call the host.
func Explain(fault *language.Fault) {
	receiving := slices.ContainsFunc(fault.Frames, func(frame language.Frame) bool { return frame.Function == "cabi_realloc" })
	if fault.Kind == language.Trap && receiving {
		fault.Kind, fault.Message = language.OutOfMemory, noRoomForResult
	}
}
