package system

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"example.com/gg/internal/wasm"
)

// mounted returns a guest with a writable /workspace and a read-only /shown, and the folder that holds them and "beside".
func mounted(t *testing.T) (*System, string) {
	dir := t.TempDir()
	for _, name := range []string{"workspace/a", "shown/a", "beside"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(dir+"/"+name), 0o777))
		require.NoError(t, os.WriteFile(dir+"/"+name, nil, 0o644))
	}
	return New([]wasm.Mount{{Host: dir + "/workspace", Guest: "/workspace", Writable: true}, {Host: dir + "/shown", Guest: "/shown"}}), dir
}

func at(path string) Place {
	return Place{Base: []byte("/workspace"), Path: []byte(path), Follow: true}
}

func opened(t *testing.T, hostPath, path string) Place {
	file, err := os.Open(hostPath)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, file.Close()) })
	info, err := file.Stat()
	require.NoError(t, err)
	stat := info.Sys().(*syscall.Stat_t)
	return Place{Open: wasiNumber(stat.Dev, stat.Ino), Path: []byte(path), Follow: true}
}

func TestNothingOutsideTheMountsIsReached(t *testing.T) {
	s, dir := mounted(t)
	require.NoError(t, os.Symlink("../beside", dir+"/workspace/relative"))
	require.NoError(t, os.Symlink(dir+"/beside", dir+"/workspace/absolute"))
	for _, place := range []Place{
		at("../beside"), at("relative"), at("absolute"), at(dir + "/beside"), at("/workspace2/a"), at(".."), at(""),
		opened(t, dir+"/beside", ""), opened(t, dir, "beside"), opened(t, dir+"/workspace", "../beside"), opened(t, dir+"/workspace", dir+"/beside"),
	} {
		assert.Equal(t, Status{Errno: s.ChangeMode(place, 0, false)}, s.Describe(place), "%s", place.Path)
		assert.NotZero(t, s.CheckAccess(place, 0), "%s", place.Path)
		assert.Empty(t, s.ReadDirectory(place, 0, 4096).Entries, "%s", place.Path)
	}
	info, err := os.Stat(dir + "/beside")
	require.NoError(t, err)
	assert.EqualValues(t, 0o644, info.Mode())
}

func TestOnlyAWritableMountChanges(t *testing.T) {
	s, dir := mounted(t)
	for _, place := range []Place{at("/shown/a"), opened(t, dir+"/shown/a", ""), opened(t, dir+"/shown", "a")} {
		assert.Equal(t, errnos[unix.EPERM], s.ChangeMode(place, 0o600, false))
		assert.Equal(t, errnos[unix.EACCES], s.CheckAccess(place, unix.W_OK))
		assert.EqualValues(t, unix.S_IFREG|0o644, s.Describe(place).Mode)
	}
	assert.Equal(t, errnos[unix.EPERM], s.ChangeMode(at("a"), 0o4755, false))
	assert.Zero(t, s.ChangeMode(opened(t, dir+"/workspace/a", ""), 0o600, false))
	assert.EqualValues(t, unix.S_IFREG|0o600, s.Describe(at("a")).Mode)
}
