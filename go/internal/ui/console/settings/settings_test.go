package settings_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
	"example.com/gg/internal/ui/console/settings"
)

func TestOnlyAnEditOfWhatIsHeldIsTakenUp(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gg.yaml")
	require.NoError(t, os.WriteFile(path, []byte("\uFEFFlanguage: python\n"), 0o644))
	held, err := settings.Read(gg.Options{Config: path})
	require.NoError(t, err)
	language := func() string {
		id, err := held.Language()
		require.NoError(t, err)
		return id
	}
	require.NoError(t, os.WriteFile(path, []byte("language: go\n"), 0o644))
	assert.Equal(t, "python", language())
	held.Edited(path, "language: go\n", "language: go\nmaxTurns: 5\n")
	assert.Equal(t, "python", language())
	held.Edited(path, "language: python\n", "language: rust\n")
	assert.Equal(t, "rust", language())
}

func TestANamedFileThatIsAbsentMustBeSavedFirst(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gg.yaml")
	held, err := settings.Read(gg.Options{Config: path})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, []byte("unconfined: true\n"), 0o644))
	_, err = held.Options()
	assert.ErrorContains(t, err, "save it on the profile page")
	held.Edited(path, "", "")
	options, err := held.Options()
	require.NoError(t, err)
	assert.Empty(t, *options.ConfigText)
}
