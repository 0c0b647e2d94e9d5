// Package golang is the Go arm: Go's compiler and linker build each program, as written, into a component of its own.
package golang

import (
	"example.com/gg/internal/language"
	"example.com/gg/internal/language/compiled"
)

const programFile = "main.go"

type arm struct{ compiled.Arm }

// New returns the Go arm.
func New() language.Arm { return arm{compiled.New(spec)} }

var spec = compiled.Spec{
	Descriptor: language.Descriptor{
		ID:          "go",
		Name:        "Go",
		Checker:     "go",
		Separator:   ".",
		ProgramFile: programFile,
		Extensions:  []string{".go"},
		Overlap:     "call `f` from several goroutines",
		Print:       "fmt.Println",
		FileIO:      true,
		Lexicon:     lexicon,
		Modules:     moduleStyle,
		Baseline:    true,
	},
	CompilerTree: stdlibTree, GuestTree: guestTree, Open: openToolchain,
}
