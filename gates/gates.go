// Package gates holds the tests that range over every registered arm, and what they share.
//
// A gate is a function from an arm to its problems. One test applies it to the registry, and others plant a fault to
// show that it can fail. No gate names an arm outside exemptions.go: what differs between arms lies in packages/<id>/gates.
package gates

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/skills"
)

// EachArm runs a subtest for every registered arm.
func EachArm(t *testing.T, test func(*testing.T, *language.Registered)) {
	require.NotEmpty(t, registry.All())
	for _, arm := range registry.All() {
		t.Run(arm.ID, func(t *testing.T) { test(t, arm) })
	}
}

// Dir is the folder of an arm's programs for the gates.
func Dir(arm *language.Registered) string { return filepath.Join("..", "packages", arm.ID, "gates") }

// Read returns a file's text.
func Read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// Open opens a sandbox until the test ends. Unless options say otherwise, it has an empty workspace and every capability.
func Open(t *testing.T, options sandbox.Options) *sandbox.Sandbox { return Agent(t, options).Box }

// Agent is Open, with all else that an agent has: a default profile's modules, the given skills, and a run of its
// own, as joinRun describes.
func Agent(t *testing.T, options sandbox.Options, offered ...skills.Skill) *executor.Executor {
	if options.Workspace == "" {
		options.Workspace = t.TempDir()
	}
	if options.Grants.Capabilities == nil {
		options.Grants.Capabilities = operation.Capabilities()
	}
	if options.Grants.Role == "" {
		options.Grants.Role = operation.Standard
	}
	agent, err := executor.New(&executor.Spec{Settings: config.Default().Profile, Sandbox: options, Skills: &skills.Set{Skills: offered}}, executor.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, agent.Close()) })
	joinRun(t, agent.Box, options.Workspace)
	return agent
}

// Program returns the arm's program of that name, such as "wire/files".
func Program(t *testing.T, arm *language.Registered, name string) string {
	return Read(t, filepath.Join(Dir(arm), name+arm.Extensions[0]))
}

// Optional is Program for one that a language may lack, if it says why in NAME.absent.
func Optional(t *testing.T, arm *language.Registered, name string) (source string, present bool) {
	if reason, _ := os.ReadFile(filepath.Join(Dir(arm), name+".absent")); len(reason) > 0 {
		return "", false
	}
	return Program(t, arm, name), true
}

// Programs returns, by stem, the arm's programs in one folder.
func Programs(t *testing.T, arm *language.Registered, folder string) map[string]string {
	paths, err := filepath.Glob(filepath.Join(Dir(arm), folder, "*"+arm.Extensions[0]))
	require.NoError(t, err)
	programs := map[string]string{}
	for _, path := range paths {
		programs[strings.TrimSuffix(filepath.Base(path), arm.Extensions[0])] = Read(t, path)
	}
	return programs
}

// Marked returns a program that shows marker in its one view.
func Marked(t *testing.T, arm *language.Registered, marker string) string {
	source := Program(t, arm, "marker")
	require.Contains(t, source, "MARKER")
	return strings.ReplaceAll(source, "MARKER", marker)
}

// Run runs one program in a sandbox of its own. A fault of gg's ends the test.
func Run(t *testing.T, options sandbox.Options, source string) *sandbox.Outcome {
	outcome, err := Open(t, options).Run(t.Context(), source)
	require.NoError(t, err)
	return outcome
}

// Problems collects what a gate finds.
type Problems []error

// Addf adds a problem.
func (p *Problems) Addf(format string, args ...any) { *p = append(*p, fmt.Errorf(format, args...)) }

// Err joins the problems, and is nil without any.
func (p Problems) Err() error { return errors.Join(p...) }
