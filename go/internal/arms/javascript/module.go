package javascript

import (
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/language"
)

// keywords cannot name anything in a module.
const keywords = `arguments await break case catch class const continue debugger default delete do else enum eval export
	extends false finally for function if implements import in instanceof interface let new null package private protected
	public return static super switch this throw true try typeof undefined var void while with yield`

// ModuleStyle is how modules with these extensions are named and reached on the guest.
func ModuleStyle(extensions ...string) language.ModuleStyle {
	return language.ModuleStyle{
		Extensions: extensions,
		Case:       language.CamelCase,
		// The last two are the SDK's name and the program's file.
		Reserved: append(strings.Fields(keywords), "gg", "program"),
		Import:   `import * as KEY from "lib:KEY";`,
		Access:   "KEY.NAME",
	}
}

const specifierPrefix = "lib:"

// Specifier is what a program imports a module by.
func Specifier(key string) string { return specifierPrefix + key }

var (
	specifier = regexp.MustCompile(specifierPrefix + `(\w+)`)
	// computedImport matches an import() of anything but a plain string.
	computedImport = regexp.MustCompile(`\bimport\s*\(\s*([^"'\s]|("[^"]*"|'[^']*')\s*[^)\s])`)
)

// Reachable returns the modules that a program may import, so that the others cost it nothing.
// It errs towards too many, which is harmless: the engine runs only those that are imported.
func Reachable(program language.Program) []*language.BuiltModule {
	if len(program.Modules) == 0 || computedImport.MatchString(program.Source) {
		return program.Modules
	}
	named := map[string]bool{}
	for _, match := range specifier.FindAllStringSubmatch(program.Source, -1) {
		named[match[1]] = true
	}
	return slices.DeleteFunc(slices.Clone(program.Modules), func(module *language.BuiltModule) bool { return !named[module.Key] })
}

// Code is a module's source less its byte order mark, which the engine would count in columns and refuse before a #! line.
func Code(module language.Module) string { return strings.TrimPrefix(module.Source, "\uFEFF") }

func (arm) PrepareModule(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
	exports, err := read(ctx, module, request{Text: Code(module), Compile: true})
	if err != nil {
		return nil, err
	}
	return &language.BuiltModule{Module: module, Exports: exports}, nil
}
