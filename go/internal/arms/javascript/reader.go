package javascript

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/language"
	"example.com/gg/internal/text/excerpt"
)

const (
	// readerPath is the runfiles path of the folder of //packages/javascript:reader.
	readerPath = "packages/javascript/reader/"
	// absentModule is a name that the guest never resolves.
	absentModule = "gg-absent"
	// MaxSourceLine is how many characters of the line that a diagnostic is about are shown.
	MaxSourceLine = 200
)

// request is what the reader is asked.
type request struct {
	// Text is what the exports are read from, and Typed says that it is TypeScript's declarations.
	Text  string `json:"text"`
	Typed bool   `json:"typed"`
	// Compile has the engine compile the module's source first.
	Compile bool   `json:"compile"`
	Absent  string `json:"absent"`
}

// answer has one of its fields.
type answer struct {
	Exports    []language.Export
	Error      *engineError
	Unreadable string
}

type engineError struct {
	Name, Message string
	Line, Column  uint32
}

// DeclaredExports reads a module's exports from its TypeScript declarations.
// A module that is written in JavaScript runs as it is, so the engine must accept it too.
func DeclaredExports(ctx *language.Context, module language.Module, declarations string) ([]language.Export, error) {
	return read(ctx, module, request{Text: declarations, Typed: true, Compile: module.Extension == ModuleExtension})
}

// read runs the reader in the guest.
func read(ctx *language.Context, module language.Module, asked request) ([]language.Export, error) {
	asked.Text, asked.Absent = strings.ReplaceAll(asked.Text, "\r\n", "\n"), absentModule
	input, err := json.Marshal(asked)
	if err != nil {
		return nil, err
	}
	modules := []language.GuestModule{
		{Name: "gg-input", Source: "export default " + string(input)},
		{Name: "gg-probe", Source: fmt.Sprintf("import %q; import %q;", Specifier(module.Key), absentModule)},
		{Name: module.Key, Source: Code(module)},
	}
	for _, name := range []string{"main", "exports", "declarations", "parser"} {
		source, err := readerFile(name)
		if err != nil {
			return nil, &language.Error{Band: language.Toolchain, Message: err.Error()}
		}
		modules = append(modules, language.GuestModule{Name: "gg-" + name, Source: string(source)})
	}
	printed, err := ctx.Evaluate(`import "lib:gg-main";`, modules)
	var got answer
	if failed, ok := errors.AsType[*language.EvaluationError](err); ok && failed.Exhausted() {
		got.Unreadable = exhausted
	} else if err != nil {
		return nil, err
	} else if err := json.Unmarshal([]byte(printed), &got); err != nil {
		return nil, fmt.Errorf("reading the exports of %s: %w", module.File(), err)
	}
	switch {
	case got.Error != nil:
		return nil, got.Error.rejection(module)
	case got.Unreadable != "":
		return nil, &language.Error{Band: language.Unsupported, Message: unreadable(module.File(), got.Unreadable)}
	}
	return got.Exports, nil
}

func readerFile(name string) ([]byte, error) {
	path, err := installed.Path(readerPath + name + ".js")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func (e engineError) rejection(module language.Module) *language.Error {
	words := excerpt.Line(e.Name+": "+e.Message, MaxSourceLine)
	rejected := &language.Error{Band: language.Syntax, Message: module.File() + ": " + words}
	if lines := strings.Split(Code(module), "\n"); e.Line >= 1 && int(e.Line) <= len(lines) {
		rejected.Location = &language.Location{File: module.File(), Line: e.Line, Column: e.Column}
		text := excerpt.Line(strings.TrimSuffix(lines[e.Line-1], "\r"), MaxSourceLine)
		rejected.Message = fmt.Sprintf("%s: %s\n%s", rejected.Location, words, SourceLine(e.Line, text))
	}
	if strings.HasPrefix(e.Message, unresolvedImport) {
		rejected.Band = language.Compile
		rejected.Message += "\n" + ModulesStandAlone
	}
	return rejected
}
