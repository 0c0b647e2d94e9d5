package files_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/workspace/files"
)

func TestProtectedPathsAreRefused(t *testing.T) {
	home := person(t, `put a tools/hooks/pre-commit linked/hook script conf/real.yaml state/runs/1/record merged/a merged/shared merged/z; git add a; commit
		git clone -q . vendor/lib; git worktree add -q tree; git config core.hooksPath tools/hooks; git config include.path ../shared
		rm -r .git/hooks; ln -s ../linked .git/hooks; ln -s ../script linked/post-commit; ln .git/config twin; ln -s .git alias; ln -s conf/real.yaml gg.yaml
		echo '[includeIf "onbranch:x"] path = repo/personal' >~/.gitconfig`)
	dir := home + "/repo"
	f, err := files.Open(dir, files.Options{Protected: []string{dir + "/gg.yaml", dir + "/later/mcp.json", dir + "/state/runs/"}})
	require.NoError(t, err)
	defer f.Close()
	const everything = "find . -printf '%p %m %s %l\n' | sort"
	want, ctx := sh(t, dir, everything), t.Context()
	refused := func(err error, path string) {
		t.Helper()
		apierrortest.Fails(t, err, apierror.Refused)
		assert.ErrorContains(t, err, "protected", path)
	}

	err = f.EditFile(ctx, ".git/config", "[core]", "[core]\nfsmonitor = evil", false, nil)
	refused(err, ".git/config")
	assert.ErrorContains(t, err, "running git in the shell")
	for _, path := range []string{
		".git/config", ".git/HEAD", ".git/commondir", ".git/objects/info/alternates", ".git/worktrees/tree/config.worktree", ".git/hooks/new", "alias/config", "twin",
		"tree/.git", "vendor/lib/.git/config", "new/.git", "new/.GIT/config", "linked/hook", "script", "tools/hooks/new", "shared", "personal",
		"gg.yaml", "conf/real.yaml", "later/mcp.json", "state/runs/1/record",
	} {
		_, err := f.WriteFile(ctx, path, "evil", nil)
		refused(err, path)
		refused(f.Copy(ctx, "a", path, true), path)
		refused(f.Move(ctx, "a", path, true), path)
	}
	for _, path := range []string{".git", ".git/objects", ".git/HEAD", "vendor", "vendor/lib/.git", "tree/.git", "tools", "linked", "gg.yaml", "conf", "state"} {
		refused(f.Remove(ctx, path, true), path)
		refused(f.Move(ctx, path, "moved", false), path)
		refused(f.SetMode(ctx, path, 0o777), path)
	}
	refused(f.MakeDir(ctx, "new/.git/hooks"), "a new repository")
	refused(f.Move(ctx, "merged", "later", false), "a folder for what is yet to be")
	refused(f.Copy(ctx, "merged", ".", true), "a merge")
	refused(f.Copy(ctx, "vendor", "copy", false), "a copy of a repository")
	assert.Equal(t, want, sh(t, dir, everything))

	time.Sleep(20 * time.Millisecond) // the clock of files is coarse
	sh(t, dir, "git clone -q . own; git clone -q . bitwise; touch .git/index.lock")
	for _, path := range []string{".git/info/exclude", ".gitignore", ".github/x", "conf/other", "later/other", "vendor/lib/a"} {
		_, err := f.WriteFile(ctx, path, "fine", nil)
		assert.NoError(t, err, path)
	}
	for _, path := range []string{".git/index.lock", "own", "bitwise/.git/config", "bitwise/.git", "twin", "alias", "tree"} {
		assert.NoError(t, f.Remove(ctx, path, true), path)
	}
	assert.NoError(t, f.MakeDir(ctx, "conf"))
	assert.NoError(t, f.Copy(ctx, ".git/config", "read", false))

	unconfined, err := files.Open(dir, files.Options{Unconfined: true})
	require.NoError(t, err)
	defer unconfined.Close()
	assert.NoError(t, unconfined.Remove(ctx, ".git", true))
}

func TestAnAgentKeepsItsOwnFoldersInTheRunsFolder(t *testing.T) {
	runs := t.TempDir()
	require.NoError(t, os.MkdirAll(runs+"/1/worktrees/a", 0o777))
	f, err := files.Open(runs+"/1/worktrees/a", files.Options{Protected: []string{runs + "/"}, TempDir: runs + "/1/tmp"})
	require.NoError(t, err)
	defer f.Close()
	assert.NoError(t, f.CheckProtected(f.Dir()+"/file", false))
	assert.NoError(t, f.CheckProtected(f.Dir()[:len(f.Dir())-len("worktrees/a")]+"tmp/file", true))
	apierrortest.Fails(t, f.CheckProtected(f.Dir()+"-other", false), apierror.Refused)
}

func BenchmarkCheckProtected(b *testing.B) {
	dir := b.TempDir()
	require.NoError(b, os.MkdirAll(dir+"/.git/hooks", 0o777))
	require.NoError(b, os.WriteFile(dir+"/file", nil, 0o666))
	f, err := files.Open(dir, files.Options{})
	require.NoError(b, err)
	defer f.Close()
	for path := f.Dir() + "/file"; b.Loop(); {
		err = f.CheckProtected(path, false)
	}
	require.NoError(b, err)
}
