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
		Overlap:     javascript.Overlap,
		Print:       "console.log",
		FileIO:      true,
		Lexicon:     lexicon,
		Modules:     javascript.ModuleStyle(".ts", javascript.ModuleExtension),
		Guest:       &language.Guest{Path: javascript.GuestPath, SharedWith: javascript.ID},
	}
}

// emittedName is what tsc writes for a module, and also the guest's name for it.
func emittedName(key string) string { return key + javascript.ModuleExtension }

func (a arm) Prepare(ctx *language.Context, program language.Program) (language.Prepared, error) {
	tsc, err := a.checker()
	if err != nil {
		return language.Prepared{}, err
	}
	var prepared language.Prepared
	var declarations []string
	node := mayUseNode(program.Source)
	compiled := map[string]emission{}
	for _, module := range javascript.Reachable(program) {
		file, err := tsc.declare(ctx, module.Module)
		if err != nil {
			return language.Prepared{}, err
		}
		declarations = append(declarations, file)
		code := module.Built.(build).code
		node = node || module.Built.(build).node
		prepared.Modules = append(prepared.Modules, language.GuestModule{Name: module.Key, Source: code})
		if module.Extension != javascript.ModuleExtension {
			compiled[emittedName(module.Key)] = emission{module.File(), code}
		}
	}
	declarations = append(declarations, tsc.nodeDeclarations(node)...)
	if prepared.Source, err = tsc.emit(ctx, program.Source, declarations...); err != nil {
		if len(program.Modules) > 0 || unresolvedModule.MatchString(err.Error()) {
			err = advise(err, javascript.LoadedModules(program.Modules))
		}
		return language.Prepared{}, err
	}
	prepared.Modules = append(prepared.Modules, javascript.HostZone())
	compiled[emittedFile] = emission{programFile, prepared.Source}
	prepared.Explain = func(fault *language.Fault) {
		javascript.Explain(fault, program.Modules)
		explain(fault, compiled)
	}
	return prepared, nil
}
