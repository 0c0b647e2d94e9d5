// Package cpp is the C++ arm: clang++ compiles each program, as written, into a component of its own.
package cpp

import (
	"example.com/gg/internal/language"
	"example.com/gg/internal/language/compiled"
)

const programFile = "main.cpp"

type arm struct{ compiled.Arm }

// New returns the C++ arm.
func New() language.Arm { return arm{compiled.New(spec)} }

var spec = compiled.Spec{
	Descriptor: language.Descriptor{
		ID:          "cpp",
		Name:        "C++",
		Checker:     "clang++",
		Separator:   "::",
		ProgramFile: programFile,
		Extensions:  []string{".cpp", ".cc", ".cxx"},
		Overlap:     "`f_async(...)` begins a call and returns a `gg::tools::pending<T>` or the like, so begin them all, then `.get()` each",
		Print:       "std::cout",
		FileIO:      true,
		Lexicon:     lexicon,
		Modules:     moduleStyle,
	},
	CompilerTree: sdkTree, GuestTree: guestTree, Open: openToolchain,
}
