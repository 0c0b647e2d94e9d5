// Package tests runs the C++ SDK against the real host. The programs in testdata make their own assertions.
package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/gg"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
)

func read(t *testing.T, path string) string {
	source, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(source)
}

func open(t *testing.T, options gg.Options) *gg.Sandbox {
	options.Language = "cpp"
	if options.Workspace == "" {
		options.Workspace = t.TempDir()
	}
	sandbox, err := gg.NewSandbox(options)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, sandbox.Close()) })
	return sandbox
}

func run(t *testing.T, program string, options gg.Options) *gg.Result {
	t.Helper()
	result, err := open(t, options).Run(t.Context(), read(t, program))
	require.NoError(t, err)
	require.True(t, result.OK, result.Error)
	return result
}

func TestResults(t *testing.T) {
	result := run(t, "testdata/results.cpp", gg.Options{Allow: []string{"shell"}})
	require.NotEmpty(t, result.Views)
	assert.Equal(t, "n\uFFFD!", result.Views[len(result.Views)-1].Body)
	assert.Equal(t, "done", result.Summary)
}

func TestResultsAboutTheAgentsOwnState(t *testing.T) {
	workspace := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(workspace, ".gg", "skills"), fstest.MapFS{
		"review.md": {Data: []byte("---\nname: review\ndescription: How to review\n---\nRead it twice.\n")},
	}))
	sandbox := open(t, gg.Options{Config: "testdata/keyword.yaml", Workspace: workspace})
	turn := func(name string) *gg.Result {
		result, err := sandbox.Run(t.Context(), read(t, "testdata/"+name+".cpp"))
		require.NoError(t, err)
		return result
	}
	earlier, result := turn("earlier"), turn("state")
	require.True(t, result.OK, result.Error)
	shown := result.Views[len(result.Views)-1]
	assert.Equal(t, earlier.ProgramID, shown.Label)
	assert.Equal(t, read(t, "testdata/earlier.cpp"), shown.Body)
	assert.Equal(t, "again", result.Summary)
}

func TestResultsOfTheBoardAndOfDelegation(t *testing.T) {
	arm, err := registry.Lookup("cpp")
	require.NoError(t, err)
	box := gates.Open(t, sandbox.Options{Language: arm, Workspace: gates.Repository(t)})
	outcome, err := box.Run(t.Context(), read(t, "testdata/agents.cpp"))
	require.NoError(t, err)
	require.Nil(t, outcome.Failure)
}

func TestTheSizeOfAMemoryIndex(t *testing.T) {
	run(t, "testdata/index.cpp", gg.Options{Config: "testdata/index.yaml"})
}

func TestErrors(t *testing.T) {
	run(t, "testdata/errors.cpp", gg.Options{})
}

func TestResultsAreFreed(t *testing.T) {
	run(t, "testdata/frees.cpp", gg.Options{})
}

func TestTheExampleCountsPastTheSearchCap(t *testing.T) {
	workspace := t.TempDir()
	for name, lines := range map[string]int{"a.c": 1, "src/b.c": 150, "src/deep/c.c": 120, "src/d.c": 300, "out/e.c": 9} {
		path := filepath.Join(workspace, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(strings.Repeat("// TODO\n", lines)), 0o644))
	}
	require.NoError(t, os.WriteFile(filepath.Join(workspace, ".gitignore"), []byte("out/\n"), 0o644))

	result := run(t, "../../../../examples/todo_ranking.cpp", gg.Options{Workspace: workspace})
	require.Len(t, result.Views, 1)
	assert.Contains(t, result.Views[0].Body, "Files with a TODO: 4.")
	report, err := os.ReadFile(filepath.Join(workspace, "todo-report.md"))
	require.NoError(t, err)
	assert.Contains(t, string(report), "| 200+ | `src/d.c` |\n| 150 | `src/b.c` |\n| 120 | `src/deep/c.c` |\n| 1 | `a.c` |\n")
}
