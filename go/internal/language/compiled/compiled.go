// Package compiled is the skeleton of an arm that compiles each program to a component. It finds the toolchain, keeps
// code modules built and makes the component, so that the arm supplies only a Toolchain.
package compiled

import (
	"fmt"
	"sync"

	"example.com/gg/internal/language"
)

// Spec is what is particular to one compiled arm.
type Spec struct {
	language.Descriptor
	// CompilerTree holds the language's tools, and GuestTree the SDK and the start-up code.
	CompilerTree, GuestTree language.Tree
	// Open is called once, on first need, with the real paths of the two trees.
	Open func(compiler, guest string) (Toolchain, error)
}

// Toolchain is an arm's compiler and linker. Many agents use it at once. A rejection is a *language.Error.
type Toolchain interface {
	// Imports reads a program, and returns a test of whether it may import the code module with a key.
	Imports(source string) func(key string) bool
	// Build compiles and links a program, whose source is already in the working directory as ProgramFile.
	// The modules are those that it imports, each of them built.
	Build(ctx *language.Context, source string, modules []language.Module) (Linked, error)
	// BuildModule fills a code module's folder, which is empty, and reads its exports.
	BuildModule(*language.Context, language.Module) ([]language.Export, error)
	// Holds reports whether a module's folder still has the files that Build needs.
	Holds(*language.Context, language.Module) bool
}

// Linked is a program that only needs making into a component.
type Linked struct {
	// Core is a wasip1 core module that carries its component type.
	Core []byte
	// Explain is Prepared.Explain. The offsets in the fault's frames are offsets into the component.
	Explain func(fault *language.Fault, component []byte)
}

// Arm is a language.Arm and a language.WarmUp. An arm embeds it, and adds its optional abilities.
type Arm struct {
	spec      Spec
	toolchain func() (Toolchain, error)
}

// New touches no file.
func New(spec Spec) Arm { return Arm{spec, sync.OnceValues(spec.Locate)} }

// Locate finds the trees and opens the toolchain. Any failure is the toolchain's fault.
func (s Spec) Locate() (Toolchain, error) {
	compiler, err := s.CompilerTree.Locate()
	if err != nil {
		return nil, err
	}
	guest, err := s.GuestTree.Locate()
	if err != nil {
		return nil, err
	}
	tools, err := s.Open(compiler, guest)
	if err != nil {
		return nil, &language.Error{Band: language.Toolchain, Message: fmt.Sprintf("the %s toolchain is incomplete: %v", s.Name, err)}
	}
	return tools, nil
}

// Descriptor returns the Spec's.
func (a Arm) Descriptor() language.Descriptor { return a.spec.Descriptor }

// WarmUp opens the toolchain and loads the componentizer.
func (a Arm) WarmUp(ctx *language.Context) error {
	if _, err := a.toolchain(); err != nil {
		return err
	}
	return ctx.WarmComponentizer()
}

// Prepare makes a component of a program and the code modules that it imports.
func (a Arm) Prepare(ctx *language.Context, program language.Program) (language.Prepared, error) {
	tools, err := a.toolchain()
	if err != nil {
		return language.Prepared{}, err
	}
	modules, err := importedModules(ctx, tools, program)
	if err != nil {
		return language.Prepared{}, err
	}
	if err := ctx.WriteFile(a.spec.ProgramFile, []byte(program.Source)); err != nil {
		return language.Prepared{}, err
	}
	linked, err := tools.Build(ctx, program.Source, modules)
	if err != nil {
		return language.Prepared{}, err
	}
	component, err := ctx.Componentize(linked.Core)
	if err != nil {
		return language.Prepared{}, err
	}
	// A Prepared may be kept for long, and should not keep the core module with it.
	explain := linked.Explain
	return language.Prepared{Component: component, Explain: func(fault *language.Fault) { explain(fault, component) }}, nil
}
