package worktree

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// checkout is a repository with one commit. Its command $MARK notes each start in .git, where gg's git may write.
type checkout struct {
	*testing.T
	top, home string
}

func newCheckout(t *testing.T) checkout {
	base, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	c := checkout{t, filepath.Join(base, "top"), filepath.Join(base, "home")}
	t.Setenv("HOME", c.home)
	t.Setenv("XDG_CONFIG_HOME", "")
	c.sh(base, `mkdir home top && git config --global user.name user && git config --global user.email user@localhost
		cd top && git init -q && seq 20 >a && git add a && git commit -qm first
		printf '#!/bin/sh\necho "ran $1" >>"%s/.git/ran"\n[ "$1" != filter ] || cat\n' "$PWD" >"$MARK" && chmod +x "$MARK"`)
	return c
}

func (c checkout) sh(dir, script string) string {
	c.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + c.home, "MARK=" + c.top + "/.git/mark"}
	out, err := cmd.CombinedOutput()
	require.NoError(c, err, "%s", out)
	return strings.TrimSpace(string(out))
}

func (c checkout) ran() string { return c.sh(c.top, "cat .git/ran 2>/dev/null || :") }

func (c checkout) tree() (*Tree, error) {
	r, err := Open(c.Context(), c.top)
	require.NoError(c, err)
	target, err := r.Head(c.Context())
	require.NoError(c, err)
	tree, err := r.Tree(filepath.Join(c.TempDir(), "trees"), "work", target)
	require.NoError(c, err)
	return tree, tree.Create(c.Context())
}

func TestNoCommandOfTheRepositoryIsStarted(t *testing.T) {
	for name, settings := range map[string]string{
		"hooks":        `for h in pre-commit post-commit post-merge post-checkout post-index-change; do cp $MARK .git/hooks/$h; done`,
		"monitor":      `git config core.fsmonitor $MARK`,
		"filter":       `git config filter.x.clean "$MARK filter"; git config filter.x.smudge "$MARK filter"; echo '* filter=x' >.git/info/attributes`,
		"included":     `git config -f .git/more merge.x.driver $MARK; git config include.path more; echo '* merge=x' >.git/info/attributes`,
		"per worktree": `git config extensions.worktreeConfig true; git config -f .git/worktrees/work/config.worktree merge.x.driver $MARK; echo '* merge=x' >.git/info/attributes`,
		"diff":         `git config diff.external $MARK; git config diff.x.textconv $MARK; echo '* diff=x' >.git/info/attributes`,
		"signing":      `git config gpg.program $MARK; git config branch.work.mergeOptions -S`,
	} {
		t.Run(name, func(t *testing.T) {
			c := newCheckout(t)
			tree, err := c.tree()
			require.NoError(t, err)
			c.sh(c.top, "sed -i 1s/.*/theirs/ a && git commit -qam theirs")
			c.sh(tree.Workspace, "sed -i 20s/.*/ours/ a")
			c.sh(c.top, settings)

			require.NoError(t, tree.Commit(t.Context(), "ours"))
			diff, err := tree.Diff(t.Context(), 1000)
			require.NoError(t, err)
			assert.Contains(t, diff, "+ours")
			conflict, err := tree.Land(t.Context())
			require.NoError(t, err)
			assert.Nil(t, conflict)
			assert.Equal(t, "theirs\nours", c.sh(c.top, "grep s a"))
			assert.Empty(t, c.ran())

			c.sh(tree.Workspace, "git reset -q --hard HEAD^; git merge --no-edit ORIG_HEAD^2 || :; git diff HEAD^ || :")
			assert.NotEmpty(t, c.ran(), "plain git starts it")
		})
	}
}

func TestNoCommandOfASubmoduleIsStarted(t *testing.T) {
	const plant = `mkdir -p sub && cd sub && git init -q && echo 1 >f && git add f && git commit -qm sub
		git config filter.x.clean "$MARK filter" && echo '* filter=x' >.git/info/attributes && touch -d 2001-01-01 f`
	c := newCheckout(t)
	c.sh(c.top, `git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),sub
		printf '[submodule "sub"]\npath = sub\nignore = none\n' >.gitmodules && git add .gitmodules && git commit -qm link`)
	tree, err := c.tree()
	require.NoError(t, err)
	c.sh(tree.Workspace, plant+` && cp -a . "`+c.top+`/sub"`)
	for _, edit := range []string{"echo 1 >b", "echo 2 >b"} {
		c.sh(tree.Workspace, edit)
		require.NoError(t, tree.Commit(t.Context(), edit))
	}
	assert.Equal(t, c.sh(tree.Workspace, "git -C sub rev-parse HEAD"), c.sh(c.top, "git rev-parse work:sub"))
	c.sh(c.top, "git update-index sub && git commit -qm theirs")
	_, err = tree.Land(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "2", c.sh(c.top, "cat b"))
	assert.Empty(t, c.ran())

	c.sh(tree.Workspace, "git add --all")
	assert.NotEmpty(t, c.ran(), "plain git starts it")
}

func TestAFilterMustBeTheUsersOwn(t *testing.T) {
	c := newCheckout(t)
	c.sh(c.top, `git config filter.x.clean "$MARK filter"; echo 'secret filter=x' >.git/info/attributes; git config user.name 'a "b" c'`)
	tree, err := c.tree()
	require.NoError(t, err)
	c.sh(tree.Workspace, "echo plain >secret")
	require.ErrorContains(t, tree.Commit(t.Context(), "unfiltered"), "global git configuration")

	c.sh(c.top, `git config --global filter.x.clean "sed s/plain/hidden/"`)
	require.NoError(t, tree.Commit(t.Context(), "filtered"))
	assert.Equal(t, "hidden", c.sh(c.top, "git show work:secret"))
	assert.Equal(t, `a "b" c`, c.sh(c.top, "git log -1 --format=%an work"))
	assert.Empty(t, c.ran())
}

func TestGitWritesNothingThroughALink(t *testing.T) {
	c := newCheckout(t)
	tree, err := c.tree()
	require.NoError(t, err)
	c.sh(c.top, "echo kept >~/notes && ln -s ~/notes .git/worktrees/work/COMMIT_EDITMSG")
	c.sh(tree.Workspace, "echo 1 >b")
	require.ErrorContains(t, tree.Commit(t.Context(), "message"), "Permission denied")
	assert.Equal(t, "kept", c.sh(c.home, "cat notes"))

	c.sh(c.top, "rm .git/worktrees/work/COMMIT_EDITMSG && mv .git ~/other && ln -s ~/other .git")
	require.ErrorContains(t, tree.Commit(t.Context(), "message"), "not in a git repository that gg can use")
}

func TestGitIsNotTakenFromTheWorkspace(t *testing.T) {
	c := newCheckout(t)
	c.sh(c.top, "mkdir bin && cp $MARK bin/git")
	t.Setenv("PATH", c.top+"/bin:"+os.Getenv("PATH"))
	_, err := c.tree()
	require.NoError(t, err)
	assert.Empty(t, c.ran())
}

func TestTheGitDirectoryMustBeTheCheckouts(t *testing.T) {
	for script, genuine := range map[string]bool{
		"git -C ../top worktree add -q ../other":                                           true,
		"git init -q --separate-git-dir ../store":                                          true,
		"git init -q --separate-git-dir ../m && git config core.worktree $PWD":             true,
		"echo gitdir: ../top/.git >.git":                                                   false,
		"ln -s ../top/.git .git":                                                           false,
		"git init -q && echo ../../top/.git >.git/commondir":                               false,
		"git init -q && git config core.worktree ../..":                                    false,
		"git -C ../top worktree add -q ../third && cp ../third/.git .":                     false,
		"git -C ../top worktree add -q ../third && ln -s ../top/.git/worktrees/third .git": false,
	} {
		c := newCheckout(t)
		other := c.sh(c.top, "mkdir ../other && cd ../other && pwd")
		c.sh(other, script)
		if _, err := Open(t.Context(), other); genuine {
			assert.NoError(t, err, script)
		} else {
			assert.ErrorIs(t, err, errForeign, script)
		}
	}
}
