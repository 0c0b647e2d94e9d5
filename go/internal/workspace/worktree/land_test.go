package worktree

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALockThatIsNotGgsStays(t *testing.T) {
	defer func(usual time.Duration) { patience = usual }(patience)
	patience = 0
	c := newCheckout(t)
	tree, err := c.tree()
	require.NoError(t, err)
	c.sh(tree.Workspace, "echo 1 >b")
	c.sh(c.top, "touch .git/index.lock")
	require.NoError(t, tree.repository.Recover(t.Context(), []Interrupted{{Tree: tree, Whole: true}}))
	_, err = tree.Land(t.Context())
	require.ErrorIs(t, err, errLocked)
	assert.FileExists(t, c.top+"/.git/index.lock")
	assert.NoFileExists(t, c.top+"/b")
}

func TestAFastForwardThatFailsIsTakenBack(t *testing.T) {
	c := newCheckout(t)
	c.sh(c.top, `mkdir dir; echo 1 | tee dir/x file gone 'odd "name*'; ln -s a link; git add .; git commit -qm more; echo mine >notes`)
	tree, err := c.tree()
	require.NoError(t, err)
	c.sh(tree.Workspace, `rm -r dir file gone; mkdir -p file new/deep; echo 2 | tee a dir file/x new/deep/x odd* z; ln -sf z link`)
	require.NoError(t, tree.Commit(t.Context(), "work"))
	c.sh(c.top, `echo 'z filter=x' >.git/info/attributes; git config --global filter.x.clean cat
		git config --global filter.x.smudge false; git config --global filter.x.required true`)
	const state = "git status --porcelain; find * -printf '%p %y %l\n' | sort"
	before := c.sh(c.top, state)
	_, err = tree.Land(t.Context())
	require.ErrorContains(t, err, "smudge filter")
	assert.Equal(t, before, c.sh(c.top, state))

	c.sh(c.top, "git config --global filter.x.smudge cat")
	_, err = tree.Land(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "?? notes\n2", c.sh(c.top, "git status --porcelain; cat link"))
}

func TestAMergeThatFailsIsNotCommitted(t *testing.T) {
	c := newCheckout(t)
	tree, err := c.tree()
	require.NoError(t, err)
	c.sh(tree.Workspace, "echo 1 >ours")
	c.sh(c.top, `echo 2 | tee a b z; git add .; git commit -qm theirs; echo 'z filter=x' >.git/info/attributes
		git config --global filter.x.clean cat; git config --global filter.x.smudge false; git config --global filter.x.required true`)
	_, err = tree.Land(t.Context())
	require.Error(t, err)
	require.NoError(t, tree.Commit(t.Context(), "left"))
	assert.Equal(t, "ours", c.sh(c.top, "git diff --name-only HEAD...work"))
}

func TestAMergeOverwritesNoIgnoredFile(t *testing.T) {
	c := newCheckout(t)
	tree, err := c.tree()
	require.NoError(t, err)
	c.sh(tree.Workspace, "echo ours >.env; echo .env >.gitignore")
	c.sh(c.top, "echo theirs >.env; git add .env; git commit -qm theirs")
	_, err = tree.Land(t.Context())
	require.ErrorContains(t, err, "would be overwritten: .env")
	assert.Equal(t, "ours", c.sh(tree.Workspace, "cat .env"))
}

func TestAnAgentSeesWhatLandsMeanwhile(t *testing.T) {
	c := newCheckout(t)
	tree, err := c.tree()
	require.NoError(t, err)
	waiter, err := tree.repository.Tree(t.TempDir(), "waiter", tree.target)
	require.NoError(t, err)
	require.NoError(t, waiter.Create(t.Context()))
	require.NoError(t, waiter.Lend(t.Context()))
	c.sh(tree.Workspace, "echo landed >b")
	_, err = tree.Land(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "landed", c.sh(waiter.Workspace, "git merge -q "+tree.target.Branch+"; cat b"))
}

func TestCommitsOutlastALostFolder(t *testing.T) {
	c := newCheckout(t)
	tree, err := c.tree()
	require.NoError(t, err)
	require.NoError(t, tree.Lend(t.Context()))
	c.sh(tree.Workspace, `echo work >b; git add b; git commit -qm work; git -C "`+c.top+`" gc -q --prune=now; rm -r "$PWD"`)
	require.NoError(t, tree.Create(t.Context()))
	assert.Equal(t, "work", c.sh(tree.Workspace, "cat b"))
}

func TestACommitUnderWayLeavesNoUndoingStaged(t *testing.T) {
	c := newCheckout(t)
	tree, err := c.tree()
	require.NoError(t, err)
	c.sh(tree.Workspace, "echo work | tee a b")
	require.NoError(t, tree.Commit(t.Context(), "work"))
	// A fast-forward has got as far as the index, and the user's commit of that ends just after gg has taken it back.
	require.NoError(t, tree.repository.markLanding(tree.target, tree.target.Commit, c.sh(c.top, "git rev-parse work")))
	c.sh(c.top, `git read-tree -m -u work
		GIT_EDITOR='touch ~/editing; timeout 60 sh -c "until git diff-index --cached --quiet HEAD; do sleep 0.05; done"; echo mine >' git commit -q >/dev/null 2>&1 &
		until [ -e ~/editing ]; do sleep 0.05; done`)
	_, err = tree.Land(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "mine", c.sh(c.top, "git log -1 --grep=mine --format=%s"))
	assert.Equal(t, "work\nwork", c.sh(c.top, "git status --porcelain; cat a b"))
}
