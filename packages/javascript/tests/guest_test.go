// Package tests runs the JavaScript guest against the real host.
package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
)

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func run(t *testing.T, workspace, source string) *gg.Result {
	t.Helper()
	sandbox, err := gg.NewSandbox(gg.Options{Language: "javascript", Workspace: workspace})
	require.NoError(t, err)
	defer func() { assert.NoError(t, sandbox.Close()) }()
	result, err := sandbox.Run(t.Context(), source)
	require.NoError(t, err)
	require.True(t, result.OK, "%s\nafter %q", result.Error, result.Logs)
	return result
}

func TestProgramsPrintWhatTheirTextFilesHold(t *testing.T) {
	logs, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, logs)
	for _, log := range logs {
		t.Run(filepath.Base(log), func(t *testing.T) {
			source := read(t, strings.TrimSuffix(log, ".txt")+".js")
			asWindowsSavesIt := "\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n")
			for _, program := range []string{source, asWindowsSavesIt} {
				assert.Equal(t, read(t, log), strings.Join(run(t, t.TempDir(), program).Logs, "\n")+"\n")
			}
		})
	}
}

func TestEveryOverflowCanBeCaught(t *testing.T) {
	run(t, t.TempDir(), read(t, "testdata/overflows.js"))
}

func TestTheSnapshotHoldsNoRandomness(t *testing.T) {
	source := read(t, "testdata/random.js")
	first, second := run(t, t.TempDir(), source).Logs, run(t, t.TempDir(), source).Logs
	require.Len(t, first, 2)
	assert.NotEqual(t, first[0], second[0])
	assert.NotEqual(t, first[1], second[1])
}

func TestTheExampleRanksFiles(t *testing.T) {
	workspace := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(workspace, "docs"), 0o755))
	for name, headings := range map[string]int{"a.md": 1, "docs/b.md": 3, "c.txt": 5} {
		require.NoError(t, os.WriteFile(filepath.Join(workspace, name), []byte(strings.Repeat("## A\n", headings)), 0o644))
	}
	result := run(t, workspace, read(t, "../../../examples/headings.js"))
	require.Len(t, result.Views, 1)
	assert.Equal(t, "   3  docs/b.md\n   1  a.md\nMarkdown files: 2.", result.Views[0].Body)
}
