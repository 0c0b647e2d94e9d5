package files_test

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/workspace/files"
)

func stat(t *testing.T, f *files.Files, path string) files.FileStat {
	t.Helper()
	found, err := f.Stat(t.Context(), path)
	require.NoError(t, err)
	found.Modified = 0
	return found
}

func TestStatAndSetMode(t *testing.T) {
	f := workspace(t, map[string]string{"a": "12345"})
	link(t, f, "link", "a")
	link(t, f, "out", "..")
	require.NoError(t, f.SetMode(t.Context(), "link", 0o751))
	assert.Equal(t, files.FileStat{Kind: files.KindFile, Size: 5, Mode: 0o751}, stat(t, f, "a"))
	assert.Equal(t, files.FileStat{Kind: files.KindFile, Size: 5, Mode: 0o751, LinkTarget: new("a")}, stat(t, f, "link"))
	assert.Equal(t, files.FileStat{Kind: files.KindOther, Size: 2, Mode: 0o777, LinkTarget: new("..")}, stat(t, f, "out"))
	assert.Equal(t, files.KindDirectory, stat(t, f, ".").Kind)
	apierrortest.Fails(t, f.SetMode(t.Context(), "a", 755), apierror.InvalidArgument, "octal")
	_, err := f.Stat(t.Context(), "missing")
	apierrortest.Fails(t, err, apierror.NotFound)
}

func TestMakeDirAndRemove(t *testing.T) {
	f, ctx := workspace(t, map[string]string{"a": "", "kept/b": ""}), t.Context()
	link(t, f, "link", "kept")
	for range 2 {
		require.NoError(t, f.MakeDir(ctx, "new/deep/"))
	}
	apierrortest.Fails(t, f.MakeDir(ctx, "a"), apierror.Conflict, "not a directory")
	apierrortest.Fails(t, f.Remove(ctx, "new", false), apierror.Conflict, "not empty")
	apierrortest.Fails(t, f.Remove(ctx, "missing", true), apierror.NotFound)
	for _, root := range []string{".", "/workspace/", "kept/..", "../my wörk"} {
		apierrortest.Fails(t, f.Remove(ctx, root, true), apierror.Refused)
	}
	for _, path := range []string{"new", "link/", "a"} {
		require.NoError(t, f.Remove(ctx, path, true))
	}
	assert.Equal(t, []string{"kept", "kept/b"}, globbed(t, f, "**"))
}

func TestMove(t *testing.T) {
	f, ctx := workspace(t, map[string]string{"a": "A", "b": "B", "dir/c": "C"}), t.Context()
	require.NoError(t, os.Link(f.Dir()+"/a", f.Dir()+"/twin"))
	apierrortest.Fails(t, f.Move(ctx, "a", "b", false), apierror.Conflict, "overwrite")
	apierrortest.Fails(t, f.Move(ctx, "a", "dir", true), apierror.Conflict, "is a directory")
	apierrortest.Fails(t, f.Move(ctx, "a", "new/", true), apierror.Conflict, "is a directory")
	apierrortest.Fails(t, f.Move(ctx, "dir", "dir/inner", true), apierror.InvalidArgument, "inside")
	apierrortest.Fails(t, f.Move(ctx, "a", "./a", true), apierror.InvalidArgument, "itself")
	require.NoError(t, f.Move(ctx, "twin", "a", true))
	require.NoError(t, f.Move(ctx, "a", "b", true))
	require.NoError(t, f.Move(ctx, "dir", "new/place", false))
	assert.Equal(t, "b new new/place new/place/c", strings.Join(globbed(t, f, "**"), " "))
	assert.Equal(t, "A", onDisk(t, f, "b"))
}

func TestCopy(t *testing.T) {
	f, ctx := workspace(t, map[string]string{"dir/secret": "key", "dir/empty/": "", "other/secret": "old", "other/own": ""}), t.Context()
	link(t, f, "dir/link", "../../outside")
	require.NoError(t, f.SetMode(ctx, "dir/secret", 0o600))
	require.NoError(t, f.Copy(ctx, "dir", "new/copy", false))
	assert.Equal(t, "new/copy/empty new/copy/link new/copy/secret", strings.Join(globbed(t, f, "new/copy/*"), " "))
	assert.Equal(t, stat(t, f, "dir/link"), stat(t, f, "new/copy/link"))

	apierrortest.Fails(t, f.Copy(ctx, "dir", "other", false), apierror.Conflict, "overwrite")
	apierrortest.Fails(t, f.Copy(ctx, "dir", "dir/inner", true), apierror.InvalidArgument, "inside")
	require.NoError(t, f.Copy(ctx, "dir", "other", true))
	assert.FileExists(t, f.Dir()+"/other/own")
	for _, copied := range []string{"new/copy/secret", "other/secret"} {
		assert.Equal(t, files.FileStat{Kind: files.KindFile, Size: 3, Mode: 0o600}, stat(t, f, copied))
		assert.Equal(t, "key", onDisk(t, f, copied))
	}

	require.NoError(t, syscall.Mkfifo(f.Dir()+"/dir/pipe", 0o666))
	apierrortest.Fails(t, f.Copy(ctx, "dir", "part", false), apierror.InvalidArgument, "dir/pipe")
	assert.NoDirExists(t, f.Dir()+"/part")
}

func TestAReadOnlyFolderCanOnlyBeCopiedFrom(t *testing.T) {
	skill, ctx := workspace(t, map[string]string{"template": "text"}).Dir(), t.Context()
	f, err := files.Open(t.TempDir(), files.Options{ReadOnly: []string{skill}})
	require.NoError(t, err)
	defer f.Close()
	template := skill + "/template"
	assert.Equal(t, []string{template}, globbed(t, f, skill+"/*"))
	require.NoError(t, f.Copy(ctx, template, "a", false))
	assert.Equal(t, "text", onDisk(t, f, "a"))
	for _, err := range []error{
		f.Copy(ctx, "a", template, true), f.Move(ctx, template, "b", true), f.Move(ctx, "a", template, true), f.Remove(ctx, template, true),
		f.SetMode(ctx, template, 0), f.MakeDir(ctx, skill+"/new"),
	} {
		assert.ErrorContains(t, err, "can be read, but not written")
	}
}
