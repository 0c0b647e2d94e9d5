package javascript

import (
	"fmt"
	"strings"

	"example.com/gg/internal/language"
)

const (
	noRoomForResult = "There was no room for what a call returned."
	noModuleLoaded  = "No code module is loaded."
	// ModulesStandAlone follows a module's import of something that it cannot have.
	ModulesStandAlone = `A code module can import only Node's modules, and "gg" and its parts, such as "gg:files".`
	// NoNetwork names the way that works, as the guest's fetch does.
	NoNetwork = `A program has no network. Run curl with gg.shell.run("curl ..."), which works where commands may reach the host.`
)

// LoadedModules names what a program can import, for one that asked for something else.
func LoadedModules(modules []*language.BuiltModule) string {
	if len(modules) == 0 {
		return noModuleLoaded
	}
	names := make([]string, len(modules))
	for i, module := range modules {
		names[i] = `"` + Specifier(module.Key) + `"`
	}
	return "The loaded code modules are " + strings.Join(names, ", ") + "."
}

// SourceLine quotes the line that a diagnostic is about.
func SourceLine(line uint32, text string) string { return fmt.Sprintf("%5d | %s", line, text) }

func unreadable(file, cause string) string {
	return fmt.Sprintf("%s: its exports cannot be read: %s. Make the module smaller or less deeply nested.", file, cause)
}

const exhausted = "the parser ran out of room"

// Overlap is the idiom for calls that overlap.
const Overlap = "`f.async(...)` returns a promise, so start them all and `await Promise.allSettled(...)`"
