// Package rust is the Rust arm: rustc compiles each program, as written, into a component of its own.
package rust

import (
	"example.com/gg/internal/language"
	"example.com/gg/internal/language/compiled"
)

const programFile = "program.rs"

type arm struct{ compiled.Arm }

// New returns the Rust arm.
func New() language.Arm { return arm{compiled.New(spec)} }

var spec = compiled.Spec{
	Descriptor: language.Descriptor{
		ID:          "rust",
		Name:        "Rust",
		Checker:     "rustc",
		Separator:   "::",
		ProgramFile: programFile,
		Extensions:  []string{".rs"},
		Overlap:     "`f_async(...)?` begins a call and returns a handle, so begin them all, then `.wait()` on each",
		Print:       "println!",
		FileIO:      true,
		Lexicon:     lexicon,
		Modules:     moduleStyle,
		Baseline:    true,
		Optimises:   true,
	},
	CompilerTree: rustTree, GuestTree: guestTree, Open: openToolchain,
}
