package files

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
)

func TestAListingHasALimit(t *testing.T) {
	defer func(saved int) { maxListed = saved }(maxListed)
	maxListed = 2
	dir := t.TempDir()
	f, err := Open(dir, Options{})
	require.NoError(t, err)
	defer f.Close()
	for _, name := range []string{"a", "b", "c"} {
		_, err = f.ListDir(t.Context(), nil)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o666))
	}
	_, err = f.ListDir(t.Context(), nil)
	apierrortest.Fails(t, err, apierror.LimitExceeded, "3 entries", "at most 2")
}
