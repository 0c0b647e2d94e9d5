// Package rust is the Rust arm: rustc compiles each program, as written, into a component of its own.
package rust

import (
	"sync"

	"example.com/gg/internal/language"
)

const programFile = "program.rs"

type arm struct {
	toolchain func() (*toolchain, error)
}

// New returns the Rust arm.
func New() language.Arm { return arm{sync.OnceValues(locateToolchain)} }

func (arm) Descriptor() language.Descriptor {
	return language.Descriptor{
		ID:          "rust",
		Name:        "Rust",
		Checker:     "rustc",
		Separator:   "::",
		ProgramFile: programFile,
		Extensions:  []string{".rs"},
		Print:       "println!",
		Lexicon:     lexicon,
		Modules:     moduleStyle,
		Baseline:    true,
	}
}

func (a arm) WarmUp(ctx *language.Context) error {
	if _, err := a.toolchain(); err != nil {
		return err
	}
	return ctx.WarmComponentizer()
}

func (a arm) Prepare(ctx *language.Context, program language.Program) (language.Prepared, error) {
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
