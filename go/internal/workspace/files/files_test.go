package files_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/workspace/files"
)

// workspace opens a directory that holds contents by path. A path that ends in a slash is a directory.
func workspace(t *testing.T, contents map[string]string) *files.Files {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my wörk")
	require.NoError(t, os.Mkdir(dir, 0o777))
	f, err := files.Open(dir, files.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, f.Close()) })
	for path, text := range contents {
		require.NoError(t, os.MkdirAll(filepath.Dir(dir+"/"+path), 0o777))
		if !strings.HasSuffix(path, "/") {
			require.NoError(t, os.WriteFile(dir+"/"+path, []byte(text), 0o666))
		}
	}
	return f
}

func onDisk(t require.TestingT, f *files.Files, path string) string {
	data, err := os.ReadFile(filepath.Join(f.Dir(), path))
	require.NoError(t, err)
	return string(data)
}

func link(t *testing.T, f *files.Files, name, target string) {
	t.Helper()
	require.NoError(t, os.Symlink(target, filepath.Join(f.Dir(), name)))
}

func u32(n uint32) *uint32 { return &n }

// everyOperation calls each operation on path, and returns the errors by key.
func everyOperation(ctx context.Context, f *files.Files, path string) map[string]error {
	errs := map[string]error{}
	_, errs["read_file"] = f.ReadFile(ctx, path, nil, nil, nil)
	_, errs["list_dir"] = f.ListDir(ctx, &path)
	_, errs["tree"] = f.Tree(ctx, &path, nil)
	_, errs["search"] = f.Search(ctx, "kept", &path, nil)
	_, errs["read_bytes"] = f.ReadBytes(ctx, path, nil, nil)
	errs["copy"] = f.Copy(ctx, path, "copied", true)
	errs["edit_file"] = f.EditFile(ctx, path, "kept", "changed", false, nil)
	_, errs["write_file"] = f.WriteFile(ctx, path, "changed", nil)
	return errs
}

func TestOpenNeedsADirectory(t *testing.T) {
	f := workspace(t, map[string]string{"a": ""})
	require.NoError(t, syscall.Mkfifo(f.Dir()+"/pipe", 0o666))
	for _, name := range []string{"a", "missing", "pipe"} {
		_, err := files.Open(filepath.Join(f.Dir(), name), files.Options{})
		assert.ErrorContains(t, err, name)
	}
}

func TestPathsOutsideAreRefused(t *testing.T) {
	f := workspace(t, map[string]string{"sub/": "", "../beside": "kept", "../my wörk2/a": "kept"})
	parent := filepath.Dir(f.Dir())
	link(t, f, "relative", "../beside")
	link(t, f, "absolute", parent+"/beside")
	link(t, f, "dangling", "../new")
	link(t, f, "up", "..")
	link(t, f, "chain", "relative")
	for _, path := range []string{
		"..", "../beside", "sub/../../beside", "missing/../../beside", "../new", parent + "/beside", f.Dir() + "2/a",
		f.Dir() + "/../beside", "/workspace/../beside", "relative", "absolute", "dangling", "up/beside", "up/new/deep", "chain",
	} {
		errs := everyOperation(t.Context(), f, path)
		_, errs["write_bytes"] = f.WriteBytes(t.Context(), path, nil)
		_, errs["glob"] = f.Glob(t.Context(), path+"/*", nil, false)
		errs["copy to"] = f.Copy(t.Context(), "sub", path, true)
		errs["make_dir"] = f.MakeDir(t.Context(), path)
		errs["set_mode"] = f.SetMode(t.Context(), path, 0)
		// These act on a link itself, so only what lies beyond one is outside.
		_, errs["stat"] = f.Stat(t.Context(), path+"/a")
		errs["remove"] = f.Remove(t.Context(), path+"/a", true)
		errs["move"] = f.Move(t.Context(), path+"/a", "moved", true)
		errs["move to"] = f.Move(t.Context(), "sub", path+"/a", true)
		for key, err := range errs {
			t.Run(key, func(t *testing.T) { apierrortest.Fails(t, err, apierror.Refused, "outside the workspace") })
		}
	}
	assert.Equal(t, "kept", onDisk(t, f, "../beside"))
	assert.NoFileExists(t, parent+"/new")
	assert.NoDirExists(t, parent+"/new")
}

func TestSpellingsOfAPathInside(t *testing.T) {
	made := workspace(t, map[string]string{"sub/deep/": "", "sub/a": "0"})
	link(t, made, "../alias", made.Dir())
	alias := filepath.Dir(made.Dir()) + "/alias"
	f, err := files.Open(alias, files.Options{})
	require.NoError(t, err)
	defer f.Close()
	assert.Equal(t, made.Dir(), f.Dir())
	link(t, f, "relative", "sub/a")
	link(t, f, "absolute", f.Dir()+"/sub/a")
	link(t, f, "aliased", alias+"/sub/a")
	link(t, f, "dir", f.Dir()+"/sub/deep")
	for _, path := range []string{
		"sub/a", "./sub//a", "sub/deep/../a", "../my wörk/sub/a", f.Dir() + "/sub/a", alias + "/sub/a",
		files.GuestRoot + "/sub/a", "relative", "absolute", "aliased", "dir/../a",
	} {
		_, err := f.WriteFile(t.Context(), path, "one", nil)
		require.NoError(t, err, path)
		require.NoError(t, f.EditFile(t.Context(), path, "one", "at "+path, false, nil), path)
		assert.Equal(t, "at "+path, onDisk(t, f, "sub/a"))
		read, err := f.ReadFile(t.Context(), path, nil, nil, nil)
		require.NoError(t, err, path)
		assert.Equal(t, "at "+path, read.Text.Contents)
		matches, err := f.Search(t.Context(), "^at", &path, nil)
		require.NoError(t, err, path)
		require.Len(t, matches, 1)
		assert.Equal(t, "sub/a", matches[0].Path)
	}
	for _, name := range []string{"relative", "absolute", "aliased"} {
		_, err := os.Readlink(filepath.Join(f.Dir(), name))
		assert.NoError(t, err, "%s is still a link", name)
	}
	for _, root := range []string{files.GuestRoot, f.Dir() + "/", "dir/../.."} {
		entries, err := f.ListDir(t.Context(), &root)
		require.NoError(t, err)
		assert.Len(t, entries, 5)
	}
}

func TestUnusablePaths(t *testing.T) {
	f := workspace(t, nil)
	require.NoError(t, syscall.Mkfifo(f.Dir()+"/pipe", 0o666))
	link(t, f, "loop", "loop")
	for path, code := range map[string]apierror.Code{
		"":                         apierror.InvalidArgument,
		"a\x00b":                   apierror.InvalidArgument,
		strings.Repeat("a/", 3000): apierror.InvalidArgument,
		"pipe":                     apierror.InvalidArgument,
		"loop":                     apierror.IO,
		strings.Repeat("a", 300):   apierror.IO,
	} {
		for key, err := range everyOperation(t.Context(), f, path) {
			t.Run(key, func(t *testing.T) { apierrortest.Fails(t, err, code) })
		}
	}
}

func TestMissingPaths(t *testing.T) {
	f := workspace(t, map[string]string{"a": ""})
	errs := everyOperation(t.Context(), f, f.Dir()+"/new/b")
	assert.NoError(t, errs["write_file"])
	delete(errs, "write_file")
	for _, err := range errs {
		apierrortest.Fails(t, err, apierror.NotFound, `"new/b"`)
	}
	errs = everyOperation(t.Context(), f, "a/b")
	apierrortest.Fails(t, errs["read_file"], apierror.NotFound, "not a directory")
	apierrortest.Fails(t, errs["write_file"], apierror.IO, "not a directory")
}

func TestTheWrongKindOfPath(t *testing.T) {
	f := workspace(t, map[string]string{"dir/": "", "file": "kept"})
	errs := everyOperation(t.Context(), f, "dir")
	_, errs["slash"] = f.WriteFile(t.Context(), "new/", "", nil)
	for _, key := range []string{"read_file", "write_file", "edit_file", "slash"} {
		apierrortest.Fails(t, errs[key], apierror.InvalidArgument, "is a directory")
	}
	errs = everyOperation(t.Context(), f, "file")
	for _, key := range []string{"list_dir", "tree"} {
		apierrortest.Fails(t, errs[key], apierror.InvalidArgument, "not a directory")
	}
}

func TestACancelledCallDoesNothing(t *testing.T) {
	f := workspace(t, map[string]string{"dir/a": "kept"})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for path, keys := range map[string][]string{
		"dir/a": {"read_file", "write_file", "edit_file", "search"},
		"dir":   {"list_dir", "tree", "search"},
	} {
		errs := everyOperation(ctx, f, path)
		for _, key := range keys {
			assert.Equal(t, context.Canceled, errs[key], key)
		}
	}
	assert.Equal(t, "kept", onDisk(t, f, "dir/a"))
}
