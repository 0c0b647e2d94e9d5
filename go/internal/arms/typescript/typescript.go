// Package typescript is the TypeScript arm: tsc checks each program and emits JavaScript for the JavaScript arm's guest.
package typescript

import (
	"sync"

	"example.com/gg/internal/arms/javascript"
	"example.com/gg/internal/language"
)

const (
	programFile = "program.ts"
	// emittedFile is what tsc writes, and also the guest's name for a program.
	emittedFile = "program.js"
)

type arm struct {
	checker func() (checker, error)
}

// New returns the TypeScript arm.
func New() language.Arm { return arm{sync.OnceValues(locateChecker)} }

func (arm) Descriptor() language.Descriptor {
	return language.Descriptor{
		ID:          "typescript",
		Name:        "TypeScript",
		Checker:     "tsc",
		Separator:   ".",
		ProgramFile: programFile,
		Extensions:  []string{".ts", ".mts"},
		Print:       "console.log",
		Lexicon:     lexicon,
		Guest:       &language.Guest{Path: javascript.GuestPath, SharedWith: javascript.ID},
	}
}

func (a arm) Prepare(ctx *language.Context, program language.Program) (language.Prepared, error) {
	if err := checkNesting(program.Source); err != nil {
		return language.Prepared{}, err
	}
	tsc, err := a.checker()
	if err != nil {
		return language.Prepared{}, err
	}
	emitted, err := tsc.emit(ctx, program.Source)
	if err != nil {
		return language.Prepared{}, err
	}
	return language.Prepared{Source: emitted, Explain: func(fault *language.Fault) { explain(fault, emitted) }}, nil
}
