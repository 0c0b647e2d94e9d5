// Package display holds what the terminal and the console both need in order to show a record to a person.
package display

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/record"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
)

// The headings of the messages that are not views.
const (
	CompilerError = "Compiler error"
	RuntimeError  = "Runtime error"
	Printed       = "Printed"
	Notice        = "Notice"
	Task          = "Task"
)

// annotation is what ends a result for a model that manages its own context.
var annotation = regexp.MustCompile(`\n\n?\[turn \d+, \d+ tokens; window \d+% full\]$`)

// Split parts a message to a model into its heading and its body.
func Split(text string) (heading, body string) {
	heading, body, _ = strings.Cut(text, "\n----\n")
	return heading, annotation.ReplaceAllString(body, "")
}

// IsAgent tells an agent from the other owners of a record's lines: the tree, the board and the stores of memories.
func IsAgent(id string) bool {
	return !strings.HasPrefix(id, "#") && !strings.HasPrefix(id, "memories:") && !strings.HasPrefix(id, "memories@")
}

// CompareAgents orders siblings, which start in any order. The shorter id comes first, so that 9 is before 10.
func CompareAgents(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

// Profile names a profile, with its machine's state if it has one.
func Profile(profile, state string) string {
	name := cmp.Or(strings.TrimSpace(profile), config.DefaultProfile)
	if state != "" {
		name += " (" + state + ")"
	}
	return name
}

// IsProgram tells a program's own file from a module's.
func IsProgram(languageID, file string) bool {
	arm, err := registry.Lookup(languageID)
	return err == nil && file == arm.ProgramFile
}

// Prose is what a reply says beside its programs. A plain-text reply holds its program, which is not shown twice.
func Prose(reply record.Reply) string {
	if len(reply.Programs) != 1 || len(reply.Healing) == 0 && reply.Text != reply.Programs[0] {
		return strings.TrimSpace(reply.Text)
	}
	lines := strings.Split(strings.Replace(reply.Text, strings.TrimSpace(reply.Programs[0]), "", 1), "\n")
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool {
		line = strings.TrimSpace(line)
		return line == "" || strings.HasPrefix(line, "```")
	}), "\n")
}

// Question says what a request for approval asks.
func Question(request sandbox.Request) string {
	switch {
	case request.Capability == sandbox.PathCapability:
		return "A command was denied a path, and asks to " + strings.TrimPrefix(request.Operation, "path.") + " it from now on"
	case request.Agent != "":
		return "The agent " + request.Agent + " asks to call " + request.Operation
	}
	return "The program asks to call " + request.Operation
}

// ForAll reports whether a person may approve all calls of a request's capability at once.
func ForAll(request sandbox.Request) bool { return request.Capability != sandbox.PathCapability }

// Ending is the heading of what a program has ended its session with.
func Ending(gaveUp bool) string {
	if gaveUp {
		return "Gave up"
	}
	return "Finished"
}
