package tests

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
)

func TestTheExampleFindsDuplicates(t *testing.T) {
	workspace := t.TempDir()
	tree := fstest.MapFS{}
	for name, text := range map[string]string{
		"a": "1", "b": "1", "long": "12345", "sub/é copy": "12345", ".git/c": "1", "other": "2", "empty": "", "void": "",
	} {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	require.NoError(t, os.CopyFS(workspace, tree))
	source, err := os.ReadFile("../../../examples/duplicate_files.go")
	require.NoError(t, err)
	result, err := golang.Open(t, gg.Options{Workspace: workspace}).Run(t.Context(), string(source))
	require.NoError(t, err)
	require.True(t, result.OK, result.Error)
	report, err := os.ReadFile(filepath.Join(workspace, "duplicates.md"))
	require.NoError(t, err)
	assert.Equal(t, "# Duplicate files\n\n| Bytes wasted | Files |\n| ---: | --- |\n| 5 | long, sub/é copy |\n| 1 | a, b |\n", string(report))
}
