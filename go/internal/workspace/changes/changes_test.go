package changes

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func write(t *testing.T, texts map[string]string) {
	t.Helper()
	for path, text := range texts {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	}
}

func TestChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	large := strings.Repeat("x", maxDigestedFile)
	write(t, map[string]string{
		".gitignore": "build/\nshown/\n", "shown/old": "1", "hidden": "1", "runs/1/record": "", "old/moved": "1",
		"read": "1", "rewritten": "1", "edited": "1", "gone": "1", "script": "1", "caf\xe9": "1",
		"large-read": large + "1", "large-edited": large + "1",
	})
	require.NoError(t, os.Symlink("read", "link"))
	tracker, err := Track(t.Context(), ".", "runs/1/snapshot", "runs")
	require.NoError(t, err)

	write(t, map[string]string{
		".gitignore": "build/\nhidden\n", "shown/new": "1", "build/out": "1", ".git/index": "1", "runs/2/record": "1",
		"rewritten": "1", "edited": "2", "large-edited": large + "2",
	})
	for _, path := range []string{"read", "large-read"} {
		_, err := os.ReadFile(path)
		require.NoError(t, err)
	}
	for _, err := range []error{os.Remove("gone"), os.Rename("old", "new"), os.Chmod("script", 0o700), os.Remove("link"), os.Symlink("gone", "link")} {
		require.NoError(t, err)
	}

	resumed, err := Track(t.Context(), ".", "runs/1/snapshot", "runs")
	require.NoError(t, err)
	for _, tracker := range []*Tracker{tracker, resumed} {
		got, err := tracker.Changes(t.Context())
		require.NoError(t, err)
		assert.Equal(t, []Change{
			{".gitignore", Modified}, {"edited", Modified}, {"gone", Deleted}, {"large-edited", Modified}, {"link", Modified},
			{"new/moved", Added}, {"old/moved", Deleted}, {"script", Modified}, {"shown/new", Added},
		}, got)
	}
}

func TestFailuresLastAcrossAResume(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, map[string]string{"work/a": "", "work/b": "", "damaged": "text"})
	small := &Tracker{lister: lister{workspace: "work", maxNames: 1}}
	assert.ErrorContains(t, small.begin(t.Context(), "snapshot"), "more than 1 files")
	_, err := Track(t.Context(), "work", "snapshot", "")
	assert.ErrorContains(t, err, "more than 1 files")
	_, err = Track(t.Context(), "work", "damaged", "")
	assert.ErrorContains(t, err, "damaged is damaged")
}
