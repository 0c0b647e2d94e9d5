package golang

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"strings"
	"sync"

	"example.com/gg/internal/language"
)

const wholeProgram = "Write a whole program: `package main`, its imports, and `func main()`."

// pattern compiles a regular expression when it is first needed, and not at every start of gg.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	// diagnosticPlace starts a diagnostic. The lines that continue one start with a tab.
	diagnosticPlace  = pattern(`^([^\s:][^:]*):(\d+)(?::(\d+))?(?:\[[^\]]*\])?: `)
	unresolvedImport = pattern(`could not import (\S+) \(`)
	// tooMuchData is the linker's complaint about variables of gigabytes.
	tooMuchData = pattern(`too much data.*`)
)

// checkProgram refuses what would compile, and then fail to link or to load.
func checkProgram(source string) error {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, programFile, source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil // The compiler has better words for a syntax error.
	}
	if name := file.Name.Name; name != "main" {
		return unsupported(positions, file.Name, fmt.Sprintf("package %s is not a main package. %s", name, wholeProgram))
	}
	return checkDirectives(positions, file)
}

// checkDirectives refuses those that reach past the library set.
func checkDirectives(positions *token.FileSet, file *ast.File) error {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			switch directive := strings.Fields(comment.Text)[0]; directive {
			case "//go:linkname", "//go:wasmimport", "//go:wasmexport":
				return unsupported(positions, comment, directive+" is not available. Import a package instead.")
			}
		}
	}
	return nil
}

func unsupported(positions *token.FileSet, node ast.Node, why string) error {
	at := positions.PositionFor(node.Pos(), false)
	place := &language.Location{File: at.Filename, Line: uint32(at.Line), Column: uint32(at.Column)}
	return &language.Error{Band: language.Unsupported, Location: place, Message: fmt.Sprintf("%s: %s", place, why)}
}

// compilerRejection reads what the compiler said of a file, and returns nil if that does not blame the author.
func compilerRejection(output, file string) *language.Error {
	if strings.Contains(output, ": internal compiler error: ") {
		return nil
	}
	rejection := &language.Error{Band: language.Compile}
	var diagnostics []string
	for line := range strings.Lines(strings.ReplaceAll(output, file+":", path.Base(file)+":")) {
		line = strings.TrimSuffix(line, "\n")
		place := diagnosticPlace().FindStringSubmatch(line)
		if place == nil {
			if len(diagnostics) > 0 {
				diagnostics[len(diagnostics)-1] += "\n" + line
			}
			continue
		}
		diagnostics = append(diagnostics, line)
		if rejection.Location == nil && place[1] == path.Base(file) {
			rejection.Location = new(language.ParseLocation(place[1], place[2], place[3]))
		}
		if strings.HasPrefix(line[len(place[0]):], "syntax error: ") {
			rejection.Band = language.Syntax
		}
	}
	if diagnostics == nil {
		return nil
	}
	rejection.Message = language.CapDiagnostics(diagnostics, "\n")
	return rejection
}

func linkerRejection(output string) *language.Error {
	const noMain = "function main is undeclared in the main package"
	if strings.Contains(output, noMain) {
		return &language.Error{Band: language.Unsupported, Message: noMain + ". " + wholeProgram}
	}
	if complaint := tooMuchData().FindString(output); complaint != "" {
		return &language.Error{Band: language.Compile, Message: complaint}
	}
	return nil
}

// UnresolvedImports leaves out the SDK and code modules, which no library can stand in for.
func (arm) UnresolvedImports(diagnostics string) []string {
	var names []string
	for _, match := range unresolvedImport().FindAllStringSubmatch(diagnostics, -1) {
		if root, _, _ := strings.Cut(match[1], "/"); root != "gg" && root != "lib" {
			names = append(names, match[1])
		}
	}
	return names
}
