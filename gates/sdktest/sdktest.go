// Package sdktest runs an arm's SDK against the real host, to check the results that the wire gate does not look at.
//
// The programs lie in the calling test's testdata folder and make their own assertions. C++ has a model of each.
package sdktest

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/gg"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
)

// Arm is the arm under test.
type Arm struct{ ID, Extension string }

// Program returns the source of a program, named by its path from testdata without the extension.
func (a Arm) Program(t *testing.T, name string) string {
	source, err := os.ReadFile(filepath.Join("testdata", name+a.Extension))
	require.NoError(t, err)
	return string(source)
}

// Open returns a sandbox that lasts for the test. The workspace is a new one unless options names it.
func (a Arm) Open(t *testing.T, options gg.Options) *gg.Sandbox {
	options.Language = a.ID
	if options.Workspace == "" {
		options.Workspace = t.TempDir()
	}
	box, err := gg.NewSandbox(options)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, box.Close()) })
	return box
}

// Run runs a program that must succeed.
func (a Arm) Run(t *testing.T, name string, options gg.Options) *gg.Result {
	t.Helper()
	result, err := a.Open(t, options).Run(t.Context(), a.Program(t, name))
	require.NoError(t, err)
	require.True(t, result.OK, result.Error)
	return result
}

// OwnState runs the programs earlier, which fails, and state, which shows earlier's source and reruns to finish.
func (a Arm) OwnState(t *testing.T) {
	workspace := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(workspace, ".gg", "skills"), fstest.MapFS{
		"review.md": {Data: []byte("---\nname: review\ndescription: How to review\n---\nRead it twice.\n")},
	}))
	config := configFile(t, "memories: {strategy: keyword-search, maxCount: 9, maxTotalChars: 500}")
	box := a.Open(t, gg.Options{Config: config, Workspace: workspace})
	turn := func(name string) *gg.Result {
		result, err := box.Run(t.Context(), a.Program(t, name))
		require.NoError(t, err)
		return result
	}
	earlier, result := turn("earlier"), turn("state")
	require.True(t, result.OK, result.Error)
	shown := result.Views[len(result.Views)-1]
	assert.Equal(t, earlier.ProgramID, shown.Label)
	assert.Equal(t, a.Program(t, "earlier"), shown.Body)
	assert.Equal(t, "again", result.Summary)
}

// Agents runs the program agents as the root of the gates' run, which has a board and a roster.
func (a Arm) Agents(t *testing.T) {
	arm, err := registry.Lookup(a.ID)
	require.NoError(t, err)
	box := gates.Open(t, sandbox.Options{Language: arm, Workspace: gates.Repository(t)})
	outcome, err := box.Run(t.Context(), a.Program(t, "agents"))
	require.NoError(t, err)
	require.Nil(t, outcome.Failure)
}

// MemoryIndex runs the program index, whose memories have an index.
func (a Arm) MemoryIndex(t *testing.T) {
	a.Run(t, "index", gg.Options{Config: configFile(t, "memories: {strategy: markdown, maxIndexChars: 700}")})
}

func configFile(t *testing.T, yaml string) string {
	file := filepath.Join(t.TempDir(), "gg.yaml")
	require.NoError(t, os.WriteFile(file, []byte(yaml), 0o644))
	return file
}
