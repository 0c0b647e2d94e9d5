// Package python is the Python arm: a prebuilt CPython runs each program as written. Nothing checks one beforehand.
package python

import "example.com/gg/internal/language"

type arm struct{}

// New returns the Python arm.
func New() language.Arm { return arm{} }

func (arm) Descriptor() language.Descriptor {
	return language.Descriptor{
		ID:          "python",
		Name:        "Python",
		Separator:   ".",
		ProgramFile: "program.py",
		Extensions:  []string{".py"},
		Overlap:     "`f.aio(...)` is a coroutine, so `await asyncio.gather(..., return_exceptions=True)` inside `asyncio.run`",
		Print:       "print",
		FileIO:      true,
		Lexicon:     lexicon,
		Modules:     moduleStyle,
		Guest:       &language.Guest{Path: "packages/python/guest.cwasm", Ahead: true},
	}
}

func (arm) Prepare(_ *language.Context, program language.Program) (language.Prepared, error) {
	return withArrays(language.Prepared{Source: program.Source, Modules: guestModules(program), Explain: explain}), nil
}
