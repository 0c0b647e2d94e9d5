package lib

import (
	"fmt"
	"slices"
	"strings"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/text/excerpt"
)

// All that this package says to a model.

const (
	// causeEnds is how much of each end of a failure a notice keeps, in bytes.
	causeEnds = 250
	// minQuote is the length from which a line of code is not in a message by chance.
	minQuote = 8
)

func builtInDescription(module string) string { return "Documents the " + module + " module." }

func moduleFailed(failure sandbox.ModuleError) string {
	return fmt.Sprintf("The module %s failed as it was imported, so it is empty:\n%s", failure.Key, failure.Message)
}

func moduleDropped(key, why string) string {
	return fmt.Sprintf("The module %s no longer builds, so it is not loaded:\n%s", key, why)
}

func otherLanguage(name string) string { return "It is not written in " + name + "." }

func scriptsSkipped(n int) string {
	return fmt.Sprintf("One program can set off %d on-use scripts, so %d more did not run.", maxScripts, n)
}

func scriptFailed(name, script, programFile string, failure *sandbox.Failure) string {
	where := ""
	if at := failure.Location; at != nil && at.File == programFile {
		where = fmt.Sprintf(" at its line %d", at.Line)
	} else if at != nil {
		where = fmt.Sprintf(" at %s:%d", at.File, at.Line)
	}
	return strings.TrimSpace(fmt.Sprintf("The on-use script of %s failed%s (%s).\n%s", name, where, failure.Type, cause(failure.Text, script)))
}

// cause is a failure without its frames and its excerpts, which are indented or repeat a line of the script, and without their titles.
func cause(failure, script string) string {
	var code, kept []string
	for line := range strings.Lines(script) {
		code = append(code, strings.TrimSpace(line))
	}
	for line := range strings.SplitSeq(failure, "\n") {
		quotes := func(source string) bool {
			return line == source || len(source) >= minQuote && strings.Contains(line, source)
		}
		if strings.Trim(line, "^~ ") != "" && line[0] != ' ' && line[0] != '\t' && !strings.HasSuffix(line, ":") && !slices.ContainsFunc(code, quotes) {
			kept = append(kept, line)
		}
	}
	return excerpt.Middle(strings.Join(kept, "\n"), causeEnds)
}

func errTooManyModules() error {
	return apierror.New(apierror.LimitExceeded, "%d code modules are loaded already, which is the most; deleting a memory unloads its code", maxModules)
}

const keyGoesToTools = "Its name now belongs to a module of outside tools."

func toolsBrief(server string) string { return "The tools of the server " + server + "." }

func toolsDown(key, why string) string {
	return "The module " + key + " has none of its tools, because its server did not start: " + why
}

func toolsRejected(key, why string) string {
	return "The module " + key + ", which gg wrote for a server's tools, does not compile, so programs cannot import it. The fault is gg's.\n" + why
}
