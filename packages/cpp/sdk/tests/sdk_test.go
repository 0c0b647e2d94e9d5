// Package tests runs the C++ SDK against the real host. The programs in testdata make their own assertions.
package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates/sdktest"
	"example.com/gg/gg"
)

var cpp = sdktest.Arm{ID: "cpp", Extension: ".cpp"}

func TestResults(t *testing.T) {
	result := cpp.Run(t, "results", gg.Options{Allow: []string{"shell"}})
	require.NotEmpty(t, result.Views)
	assert.Equal(t, "n\uFFFD!", result.Views[len(result.Views)-1].Body)
	assert.Equal(t, "done", result.Summary)
}

func TestTheLibraryTellsTheTruthOfFilesAndTime(t *testing.T) {
	t.Setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
	cpp.Run(t, "system", gg.Options{})
}

func TestResultsAboutTheAgentsOwnState(t *testing.T) { cpp.OwnState(t) }

func TestResultsOfTheBoardAndOfDelegation(t *testing.T) { cpp.Agents(t) }

func TestTheSizeOfAMemoryIndex(t *testing.T) { cpp.MemoryIndex(t) }

func TestErrors(t *testing.T) {
	cpp.Run(t, "errors", gg.Options{})
}

func TestJSON(t *testing.T) {
	cpp.Run(t, "json", gg.Options{})
}

func TestResultsAreFreed(t *testing.T) {
	cpp.Run(t, "frees", gg.Options{})
}

func TestTheExampleCountsEveryMatch(t *testing.T) {
	workspace := t.TempDir()
	for name, lines := range map[string]int{"a.c": 1, "src/b.c": 150, "src/deep/c.c": 120, "src/d.c": 300, "out/e.c": 9} {
		path := filepath.Join(workspace, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(strings.Repeat("// TODO\n", lines)), 0o644))
	}
	require.NoError(t, os.WriteFile(filepath.Join(workspace, ".gitignore"), []byte("out/\n"), 0o644))

	result := cpp.Run(t, "../../../../../examples/todo_ranking", gg.Options{Workspace: workspace})
	require.Len(t, result.Views, 1)
	assert.Contains(t, result.Views[0].Body, "Files with a TODO: 4.")
	report, err := os.ReadFile(filepath.Join(workspace, "todo-report.md"))
	require.NoError(t, err)
	assert.Contains(t, string(report), "| 300 | `src/d.c` |\n| 150 | `src/b.c` |\n| 120 | `src/deep/c.c` |\n| 1 | `a.c` |\n")
}
