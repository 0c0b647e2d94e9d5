package board_test

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/sdk/board"
	"example.com/gg/internal/sdk/session"
)

// sh runs a script, in which $TOP is the user's checkout.
func (tr *trial) sh(dir, script string) string {
	tr.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = dir, []string{
		"PATH=" + os.Getenv("PATH"), "TOP=" + tr.top, "GIT_ALLOW_PROTOCOL=file",
		"GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@localhost", "GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@localhost",
	}
	out, err := cmd.CombinedOutput()
	assert.NoError(tr, err, "%s", out)
	return strings.TrimSpace(string(out))
}

// script sees one issue to its end, whose implementer runs a script and writes a file. It returns the notice.
func (tr *trial) script(script string) string {
	tr.act = func(ctx context.Context, job board.Job) board.Outcome {
		tr.sh(job.Workspace, script)
		return tr.plainly(ctx, job)
	}
	tr.start()
	return tr.wait(tr.file("One", nil))
}

func (tr *trial) worktree() string { return tr.options.Dir + "/gg-run-ISSUE-1" }

const (
	merged       = "ISSUE-1 is done. It is merged. did it"
	addSubmodule = `git init -q ../lib; git -C ../lib commit -q --allow-empty -m lib; git submodule -q add "$TOP/../lib" sub; git commit -qm sub`
)

func TestWhatGitDoesNotCommitIsKeptAndNamed(t *testing.T) {
	for name, c := range map[string]struct{ prepare, script, named, file string }{
		"ignored":            {":", "echo work >out.log", "out.log", "out.log"},
		"an ignored folder":  {":", "mkdir out; for i in $(seq 9); do echo work >out/$i; done", "out/", "out/9"},
		"a hidden .git":      {"mkdir src; touch src/a; git add .; git commit -qm src", "git init -q src; echo work >src/.git/x", "src/.git/", "src/.git/x"},
		"overlooked":         {":", "git update-index --assume-unchanged shared; echo work >shared", "shared", "shared"},
		"an empty submodule": {addSubmodule, "echo work >sub/x", "sub/x", "sub/x"},
		"a submodule":        {addSubmodule, "git submodule -q update --init; echo work >sub/x", "sub/.git, sub/x", "sub/x"},
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTrial(t)
			tr.sh(tr.top, "echo 'out*' >.git/info/exclude; "+c.prepare)
			assert.Regexp(t, merged+" Its worktree gg-run-ISSUE-1 stays at "+tr.worktree()+", .*not merged.*: "+c.named+`\.$`, tr.script(c.script))
			assert.Equal(t, "work", tr.sh(tr.worktree(), "cat "+c.file))
			assert.FileExists(t, tr.top+"/ISSUE-1")
		})
	}
}

func TestCachesAreNotKept(t *testing.T) {
	tr := newTrial(t)
	tr.sh(tr.top, `printf '__pycache__\ntarget\n' >.git/info/exclude`)
	assert.Equal(t, merged, tr.script("mkdir -p a/__pycache__ target empty; touch a/__pycache__/a.pyc target/CACHEDIR.TAG target/a"))
	tr.expectTidy()
}

func TestACommitInASubmoduleIsMergedOnceTheUserHasIt(t *testing.T) {
	tr := newTrial(t)
	tr.sh(tr.top, addSubmodule)
	assert.Regexp(t, "has failed.*the submodule sub is at.*stays at",
		tr.script("git submodule -q update --init; cd sub; echo work >x; git add x; git commit -qm work"))
	assert.NoFileExists(t, tr.top+"/ISSUE-1")

	tr.sh(tr.top, "git -C sub fetch -q "+tr.worktree()+"/sub HEAD")
	require.NoError(t, setStatus(tr.Operations, "ISSUE-1", board.Open))
	assert.Contains(t, tr.wait("ISSUE-1"), merged)
	assert.Equal(t, "work", tr.sh(tr.top, "git submodule -q update; cat sub/x"))
}

func TestAnAgentDoesNotReachTheUsersRefs(t *testing.T) {
	for _, script := range []string{
		"git stash; git stash pop || :",
		"git stash clear; git branch -D other; git tag -d v1; git update-ref refs/heads/main HEAD^; git config user.name agent; git gc -q --prune=now",
		"git switch -q other; echo work >x; git add x; git commit -qm work",
	} {
		t.Run(script, func(t *testing.T) {
			tr := newTrial(t)
			tr.sh(tr.top, "git commit -q --allow-empty -m second; git branch other; git tag v1; echo mine >shared; git stash -q; git pack-refs --all")
			const state = "git rev-parse other v1; git stash list; git stash show -p; cat shared .git/config"
			before, head := tr.sh(tr.top, state), tr.git("rev-parse", "HEAD")
			assert.Equal(t, merged, tr.script(script))
			assert.Equal(t, before, tr.sh(tr.top, state))
			tr.git("merge-base", "--is-ancestor", head, "main")
			tr.expectTidy()
		})
	}
}

func TestWorkOffTheBranchIsKeptAndNamed(t *testing.T) {
	const commit = "echo work >x; git add x; git commit -qm work"
	for name, script := range map[string]string{
		"stashed":  "echo work >x; git add x; git stash -q",
		"a branch": "git switch -qc side; " + commit + "; git switch -q -",
		"detached": "git switch -q --detach; " + commit + "; git switch -q gg-run-ISSUE-1",
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTrial(t)
			_, branch, named := strings.Cut(tr.script(script), "is not merged. It is kept on ")
			require.True(t, named)
			assert.Equal(t, "work", tr.git("show", strings.TrimSuffix(branch, ".")+":x"))
			assert.Empty(t, tr.git("stash", "list"))
		})
	}
}

func TestAnAgentThatLeavesItsBranchUndoesNothing(t *testing.T) {
	for name, script := range map[string]string{
		"an older commit":   "git switch -q --detach HEAD^",
		"the user's branch": "git switch -q feature",
		// A merge that meets a stale lock can leave just this: MERGE_HEAD, and none of the other side's files.
		"a failed merge": `git commit -q --allow-empty -m ours; git -C "$TOP" merge -q feature; git merge --no-commit -s ours feature`,
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTrial(t)
			tr.sh(tr.top, "touch mine; git add .; git commit -qm mine; git switch -qc feature; touch draft; git add .; git commit -qm draft; git switch -q main")
			assert.Equal(t, merged, tr.script(script))
			want := "ISSUE-1\nmine\nshared"
			if name == "a failed merge" {
				want = "ISSUE-1\ndraft\nmine\nshared"
			}
			assert.Equal(t, want, tr.git("ls-files"))
			tr.expectTidy()
		})
	}
}

func TestAReviewerThatLooksElsewhereDropsNothing(t *testing.T) {
	tr := newTrial(t)
	tr.act = func(ctx context.Context, job board.Job) board.Outcome {
		if job.Review {
			tr.sh(job.Workspace, "git switch -q --detach main")
			return ended(session.Approve)
		}
		return tr.plainly(ctx, job)
	}
	tr.start()
	assert.Equal(t, merged, tr.wait(tr.file("One", critic)))
	assert.FileExists(t, tr.top+"/ISSUE-1")
	tr.expectTidy()
}

func TestCommitsOnTheUsersBranchAreNotMerged(t *testing.T) {
	tr := newTrial(t)
	tr.sh(tr.top, "git switch -qc feature; touch draft; git add .; git commit -qm draft; git switch -q main")
	assert.Regexp(t, "has failed.*switched away.*stays at.*kept on", tr.script("git switch -q feature; git commit -q --allow-empty -m work"))
	assert.Equal(t, "shared\ndraft", tr.sh(tr.top, "git ls-files; git log -1 --format=%s feature"))
	assert.FileExists(t, tr.worktree()+"/ISSUE-1")
}

func TestAnIssueThatIsRemovedKeepsItsIgnoredFiles(t *testing.T) {
	tr := newTrial(t)
	tr.sh(tr.top, "echo half >.git/info/exclude")
	id := tr.stall()
	_, err := tr.RemoveIssue(t.Context(), id)
	require.NoError(t, err)
	assert.Regexp(t, "was removed.*stays at.*: half", tr.wait(id))
	assert.FileExists(t, tr.worktree()+"/half")
}
