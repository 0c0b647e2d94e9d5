package files_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/workspace/files"
)

func TestAnUnconfinedWorkspaceReachesTheHost(t *testing.T) {
	dir, skill := workspace(t, nil).Dir(), t.TempDir()
	f, err := files.Open(dir, files.Options{Unconfined: true, ReadOnly: []string{skill}})
	require.NoError(t, err)
	defer f.Close()
	beside := filepath.Join(filepath.Dir(dir), "beside")

	_, err = f.WriteFile(t.Context(), "../beside/a.txt", "one\n", nil)
	require.NoError(t, err)
	require.NoError(t, f.EditFile(t.Context(), beside+"/a.txt", "one", "two", false, nil))
	assert.Equal(t, "two\n", onDisk(t, f, "../beside/a.txt"))

	entries, err := f.ListDir(t.Context(), &beside)
	require.NoError(t, err)
	assert.Equal(t, []files.DirEntry{{Name: "a.txt", Kind: files.KindFile}}, entries)
	matches, err := f.Search(t.Context(), "two", new("../beside"), nil)
	require.NoError(t, err)
	assert.Equal(t, []files.SearchMatch{{Path: beside + "/a.txt", Line: 1, Text: "two"}}, matches)

	for path, want := range map[string]string{"../beside/a.txt": beside + "/a.txt", "/workspace/b.txt": "b.txt", dir + "/b.txt": "b.txt"} {
		name, err := f.Name(path)
		require.NoError(t, err)
		assert.Equal(t, want, name)
	}

	_, err = f.WriteFile(t.Context(), skill+"/a.txt", "", nil)
	assert.ErrorContains(t, err, "can be read, but not written")
	_, err = os.Stat(skill + "/a.txt")
	assert.ErrorIs(t, err, os.ErrNotExist)
}
