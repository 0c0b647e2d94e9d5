// Package gates holds the tests that range over every registered arm, and what they share.
//
// A gate is a function from an arm to its problems. One test applies it to the registry, and others plant a fault to
// show that it can fail. No gate names an arm outside exemptions.go: what differs between arms lies in packages/<id>/gates.
package gates

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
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
func Open(t *testing.T, options sandbox.Options) *sandbox.Sandbox {
	if options.Workspace == "" {
		options.Workspace = t.TempDir()
	}
	if options.Grants.Capabilities == nil {
		options.Grants.Capabilities = operation.Capabilities()
	}
	if options.Grants.Role == "" {
		options.Grants.Role = operation.Standard
	}
	box, err := sandbox.New(options)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, box.Close()) })
	return box
}
