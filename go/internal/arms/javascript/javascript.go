// Package javascript is the JavaScript arm: the quickjs-ng guest runs each program, as written, as an ES module.
package javascript

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/gg/internal/language"
)

const (
	// ID is the arm that owns the guest.
	ID = "javascript"
	// GuestPath is the runfiles path of //packages/javascript:guest.
	GuestPath = "packages/javascript/guest.cwasm"
	// ModuleExtension is that of a code module in JavaScript, and of every module's name in the guest's frames.
	ModuleExtension = ".js"

	// unresolvedImport starts the engine's words for an import that it cannot resolve.
	unresolvedImport = "could not load module '"
)

// exited matches the first line of the report that the guest makes of process.exit.
var exited = regexp.MustCompile(`^process\.exit: (\d{1,3})(\n|$)`)

type arm struct{}

// New returns the JavaScript arm.
func New() language.Arm { return arm{} }

func (arm) Descriptor() language.Descriptor {
	return language.Descriptor{
		ID:          ID,
		Name:        "JavaScript",
		Separator:   ".",
		ProgramFile: "program.js",
		Extensions:  []string{".js", ".mjs"},
		Overlap:     Overlap,
		Print:       "console.log",
		FileIO:      true,
		Lexicon:     Lexicon,
		Modules:     ModuleStyle(ModuleExtension),
		Guest:       &language.Guest{Path: GuestPath},
	}
}

func (arm) Prepare(_ *language.Context, program language.Program) (language.Prepared, error) {
	prepared := language.Prepared{Source: program.Source, Explain: func(fault *language.Fault) { Explain(fault, program.Modules) }}
	for _, module := range Reachable(program) {
		prepared.Modules = append(prepared.Modules, language.GuestModule{Name: module.Key, Source: Code(module.Module)})
	}
	prepared.Modules = append(prepared.Modules, HostZone())
	return prepared, nil
}

// Explain adds what the guest cannot report: an exit as such, which modules are loaded, and memory that runs out
// while the host is handing it a value, when a component may not call the host.
func Explain(fault *language.Fault, loaded []*language.BuiltModule) {
	if match := exited.FindStringSubmatch(fault.Message); match != nil {
		fault.Kind, fault.Message = language.Exit, fault.Message[len(match[0]):]
		fault.Status, _ = strconv.Atoi(match[1])
	}
	if _, name, unresolved := strings.Cut(fault.Message, unresolvedImport); unresolved && (len(loaded) > 0 || strings.HasPrefix(name, specifierPrefix)) {
		fault.Message += "\n" + LoadedModules(loaded)
	}
	receiving := slices.ContainsFunc(fault.Frames, func(frame language.Frame) bool { return frame.Function == "cabi_realloc" })
	if fault.Kind == language.Trap && receiving {
		fault.Kind, fault.Message = language.OutOfMemory, noRoomForResult
	}
}
