// Package cpp is the C++ arm: clang++ compiles each program, as written, into a component of its own.
package cpp

import (
	"sync"

	"example.com/gg/internal/language"
)

const programFile = "main.cpp"

type arm struct {
	toolchain func() (*toolchain, error)
}

// New returns the C++ arm.
func New() language.Arm { return arm{sync.OnceValues(locateToolchain)} }

func (arm) Descriptor() language.Descriptor {
	return language.Descriptor{
		ID:          "cpp",
		Name:        "C++",
		Checker:     "clang++",
		Separator:   "::",
		ProgramFile: programFile,
		Extensions:  []string{".cpp", ".cc", ".cxx"},
		Print:       "std::cout",
		Lexicon:     lexicon,
		Modules:     moduleStyle,
	}
}

func (a arm) WarmUp(ctx *language.Context) error {
	if _, err := a.toolchain(); err != nil {
		return err
	}
	return ctx.WarmComponentizer()
}

func (a arm) Prepare(ctx *language.Context, program language.Program) (language.Prepared, error) {
	if !mayDefineMain(program.Source) {
		return language.Prepared{}, errNoMain()
	}
	tools, err := a.toolchain()
	if err != nil {
		return language.Prepared{}, err
	}
	module, err := tools.build(ctx, program)
	if err != nil {
		return language.Prepared{}, err
	}
	component, err := ctx.Componentize(module)
	if err != nil {
		return language.Prepared{}, err
	}
	return language.Prepared{Component: component, Explain: func(fault *language.Fault) { explain(fault, component) }}, nil
}
