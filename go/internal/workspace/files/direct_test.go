package files

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyPlainPathsInsideAreOpenedDirectly(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "work")
	require.NoError(t, os.MkdirAll(dir+"/sub", 0o777))
	require.NoError(t, os.WriteFile(dir+"/sub/a", nil, 0o666))
	require.NoError(t, os.WriteFile(outer+"/beside", nil, 0o666))
	for name, target := range map[string]string{"in": "sub", "out": "..", "absolute": outer + "/beside"} {
		require.NoError(t, os.Symlink(target, filepath.Join(dir, name)))
	}
	f, err := Open(dir, Options{})
	require.NoError(t, err)
	opens := func(name string) bool {
		fd, ok := f.openDirect(name, readFlags)
		return ok && syscall.Close(fd) == nil
	}

	for _, name := range []string{".", "sub", "sub/a"} {
		assert.True(t, opens(name), name)
	}
	for _, name := range []string{"..", "../beside", "sub/../../beside", outer + "/beside", "in/a", "out/beside", "absolute", "missing"} {
		assert.False(t, opens(name), name)
	}
	require.NoError(t, f.Close())
	assert.False(t, opens("sub/a"), "once closed")
}
