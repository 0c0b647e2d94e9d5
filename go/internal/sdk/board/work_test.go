package board_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/sdk/board"
	"example.com/gg/internal/sdk/session"
)

var critic = []string{"critic"}

// quarrel makes an issue that conflicts with a commit of the user's, and that its first review sends back.
func (tr *trial) quarrel(_ context.Context, job board.Job) board.Outcome {
	switch {
	case job.Review && !strings.Contains(job.Brief, "+better"):
		return ended(session.RequestChanges, "do better")
	case job.Review:
		return ended(session.Approve)
	case job.Profile == "merger":
		assert.Contains(tr, job.Brief, "In conflict:\n- shared\n")
		tr.write(job.Workspace, "shared", "both\n")
	case job.Round > 0:
		assert.Contains(tr, job.Brief, "- do better")
		tr.write(job.Workspace, "shared", "better\n")
	default:
		tr.write(job.Workspace, "shared", "first\n")
		tr.write(tr.top, "shared", "the user's\n")
		tr.commit()
	}
	return ended(session.Finish)
}

func TestAKillAtAnyStepRedoesAndLosesNothing(t *testing.T) {
	for last, killed := 1, true; killed; last++ {
		t.Run(fmt.Sprint(last), func(t *testing.T) {
			tr := newTrial(t)
			tr.act = tr.quarrel
			tr.open()
			id := tr.file("One", []string{"critic", "coder"})
			tr.lastBatch = last
			tr.start()
			tr.board.Settle()
			killed = !strings.Contains(strings.Join(tr.notes, "\n"), id+" done")
			assert.Empty(t, tr.git("status", "--porcelain"))

			tr.lastBatch = 0
			tr.start()
			assert.Equal(t, "ISSUE-1 is done. It is merged. did it", tr.wait(id))
			assert.Equal(t, []string{
				"ISSUE-1-1-work/0", "ISSUE-1-2-review/0", "ISSUE-1-1-work/1", "ISSUE-1-3-review/0", "ISSUE-1-4-review/0", "ISSUE-1-5-merge/0",
			}, tr.done())
			assert.Equal(t, "both\n", tr.read("shared"))
			assert.Equal(t, "5", tr.git("rev-list", "--count", "HEAD"))
			tr.expectTidy()
		})
		killed = killed && !t.Failed()
	}
}

func TestAFailedIssueKeepsItsWorkAndCanBeOpenedAgain(t *testing.T) {
	tr := newTrial(t)
	tr.act = func(_ context.Context, job board.Job) board.Outcome {
		tr.write(job.Workspace, job.ID, "half")
		return board.Outcome{Failure: "out of turns"}
	}
	tr.start()
	first := tr.file("One", nil)
	third := tr.file("Three", nil, tr.file("Two", nil, first))
	assert.Regexp(t, "ISSUE-3 cannot start.*ISSUE-1, which has failed.*attempt 2: out of turns.*branch gg-run-ISSUE-1", tr.wait(third))
	assert.Contains(t, tr.jobs[1].Brief, "out of turns")
	assert.Contains(t, tr.board.Pinned(), "ISSUE-2 Two; blocked by ISSUE-1")
	tr.expectTidy(first)

	tr.act = tr.plainly
	require.NoError(t, setStatus(tr.Operations, first, board.Open))
	assert.Contains(t, tr.wait(third), "is done")
	assert.Equal(t, "ISSUE-1\nISSUE-1-1-work\nISSUE-1-2-work\nISSUE-2\nISSUE-3\nshared", tr.git("ls-files"))
	tr.expectTidy()
}

func TestMarkersNeverReachTheUser(t *testing.T) {
	tr := newTrial(t)
	tr.act = func(ctx context.Context, job board.Job) board.Outcome {
		if job.Profile == "merger" {
			return ended(session.Finish)
		}
		return tr.quarrel(ctx, job)
	}
	tr.start()
	id := tr.file("One", nil)
	for range 2 {
		assert.Regexp(t, "has failed.*markers are left in shared.*may not be resolved", tr.wait(id))
		assert.Equal(t, "the user's\n", tr.read("shared"))
		tr.expectTidy(id)
		if len(tr.jobs) > 3 {
			tr.act = tr.quarrel
		}
		require.NoError(t, setStatus(tr.Operations, id, board.Open))
	}
	assert.Contains(t, tr.wait(id), "is done")
	assert.Equal(t, "both\n", tr.read("shared"))
}

func TestAMergeThatCannotBeMadeChangesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		do   func(*trial)
		want string
		undo []string
	}{
		"edited":    {func(tr *trial) { tr.write(tr.top, "shared", "mine") }, "in the way: shared", []string{"restore", "."}},
		"deleted":   {func(tr *trial) { assert.NoError(tr, os.Remove(tr.top+"/shared")) }, "in the way: shared", []string{"restore", "."}},
		"untracked": {func(tr *trial) { tr.write(tr.top, "new/file", "mine") }, "in the way: new/file", []string{"clean", "-fd"}},
		"ignored": {
			func(tr *trial) { tr.write(tr.top, "new/file", "mine"); tr.write(tr.top, ".gitignore", "new") },
			"would be overwritten.*new/file", []string{"clean", "-fdx"},
		},
		"switched":  {func(tr *trial) { tr.git("switch", "-c", "other") }, "HEAD has moved away from main", []string{"switch", "main"}},
		"detached":  {func(tr *trial) { tr.git("switch", "--detach") }, "HEAD has moved away from main", []string{"switch", "main"}},
		"bisecting": {func(tr *trial) { tr.git("bisect", "start") }, "middle of a bisection", []string{"bisect", "reset"}},
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTrial(t)
			tr.git("config", "merge.autoStash", "true")
			state := func() string {
				return tr.git("status", "--porcelain", "--ignored", "--branch") + tr.git("diff", "HEAD") + tr.git("rev-parse", "HEAD") + tr.git("stash", "list")
			}
			var before string
			tr.act = func(_ context.Context, job board.Job) board.Outcome {
				tr.write(job.Workspace, "shared", "theirs")
				tr.write(job.Workspace, "new/file", "theirs")
				c.do(tr)
				before = state()
				return ended(session.Finish)
			}
			tr.start()
			id := tr.file("One", nil)
			want := "cannot be merged: .*" + c.want + ".*branch gg-run-ISSUE-1"
			assert.Regexp(t, want, tr.wait(id))
			assert.Regexp(t, want, tr.notes[len(tr.notes)-1])
			assert.Equal(t, before, state())
			tr.expectTidy(id)

			tr.git(c.undo...)
			require.NoError(t, setStatus(tr.Operations, id, board.Open))
			assert.Contains(t, tr.wait(id), "is done")
			assert.Len(t, tr.jobs, 1, "the work is not done again")
			assert.Equal(t, "theirs", tr.read("new/file"))
			tr.expectTidy()
		})
	}
}

func TestAnAwkwardCheckout(t *testing.T) {
	tr := newTrial(t)
	tr.git("switch", "--detach")
	tr.write(tr.top, "shared", "staged")
	tr.git("add", "shared")
	tr.write(tr.top, "sub dir/untracked", "mine")
	tr.options.Workspace = filepath.Join(tr.top, "sub dir")
	ran := filepath.Join(t.TempDir(), "ran")
	for _, hook := range []string{"post-checkout", "pre-commit", "post-merge", "reference-transaction", "monitor"} {
		tr.write(tr.top, ".git/hooks/"+hook, "#!/bin/sh\necho $0 >>"+ran)
	}
	tr.git("config", "core.fsmonitor", "'"+tr.top+"/.git/hooks/monitor'")
	tr.git("config", "commit.gpgSign", "true")
	t.Setenv("GIT_DIR", t.TempDir())
	t.Setenv("GIT_AUTHOR_NAME", "from the environment")
	tr.start()
	assert.Contains(t, tr.wait(tr.file("--amend -F\n# x\x00", critic)), "is done")
	assert.NoFileExists(t, ran)
	assert.Equal(t, "gg ISSUE-1: --amend -F # x", tr.git("log", "-1", "--format=%an %s"))
	assert.Equal(t, "sub dir/ISSUE-1", tr.git("diff", "--name-only", "main", "HEAD"))
	assert.Equal(t, "M  shared\n?? \"sub dir/untracked\"", tr.git("-c", "core.fsmonitor=false", "status", "--porcelain"))
	tr.expectTidy()
}

func TestWhatAnAgentDoesToItsWorktree(t *testing.T) {
	for name, do := range map[string]func(tr *trial, dir string){
		"loses the link": func(tr *trial, dir string) { assert.NoError(tr, os.Remove(dir+"/.git")) },
		"leaves a lock":  func(tr *trial, _ string) { tr.write(tr.top, ".git/worktrees/gg-run-ISSUE-1/index.lock", "") },
		"switches":       func(tr *trial, dir string) { tr.git("-C", dir, "switch", "other") },
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTrial(t)
			tr.git("branch", "other")
			tr.act = func(ctx context.Context, job board.Job) board.Outcome {
				do(tr, job.Workspace)
				return tr.plainly(ctx, job)
			}
			tr.start()
			assert.Contains(t, tr.wait(tr.file("One", nil)), "is done")
			assert.Equal(t, "ISSUE-1-1-work", tr.read("ISSUE-1"))
			assert.Equal(t, "1", tr.git("rev-list", "--count", "other"))
			tr.expectTidy()
		})
	}
}

func TestWorkThatCannotBeCommittedStays(t *testing.T) {
	tr := newTrial(t)
	tr.act = func(_ context.Context, job board.Job) board.Outcome {
		tr.write(job.Workspace, "inner/file", "work")
		tr.git("init", job.Workspace+"/inner")
		return ended(session.Finish)
	}
	tr.start()
	assert.Regexp(t, "has failed.*inner/ is a git repository.*worktree gg-run-ISSUE-1 stays", tr.wait(tr.file("One", nil)))
	assert.FileExists(t, tr.options.Dir+"/gg-run-ISSUE-1/inner/file")
}

// stall starts the board and an issue whose first agent writes a file and then works until it is stopped.
func (tr *trial) stall() (id string) {
	working := make(chan struct{})
	tr.act = func(ctx context.Context, job board.Job) board.Outcome {
		if job.ID != "ISSUE-1-1-work" {
			if job.Issue == "ISSUE-1" {
				assert.FileExists(tr, job.Workspace+"/half")
				assert.FileExists(tr, job.Workspace+"/ISSUE-2", "it has its blocker's work")
			}
			return tr.plainly(ctx, job)
		}
		tr.write(job.Workspace, "half", "done")
		close(working)
		<-ctx.Done()
		return board.Outcome{}
	}
	tr.start()
	id = tr.file("One", nil)
	<-working
	return id
}

func TestOverrulingAnIssueUnderWay(t *testing.T) {
	for name, overrule := range map[string]func(*trial, string) error{
		"is done":     func(tr *trial, id string) error { return setStatus(tr.Operations, id, board.Done) },
		"was removed": func(tr *trial, id string) error { _, err := tr.RemoveIssue(tr.Context(), id); return err },
	} {
		for _, crash := range []bool{false, true} {
			t.Run(fmt.Sprint(name, crash), func(t *testing.T) {
				tr := newTrial(t)
				id := tr.stall()
				next := tr.file("Two", nil, id)
				require.NoError(t, setStatus(tr.as(id), id, board.InProgress))
				assert.ErrorContains(t, setStatus(tr.as(id), id, board.Done), "your own issue")
				if crash {
					tr.kill()
					tr.board.Settle()
				}
				require.NoError(t, overrule(tr, id))
				if crash {
					tr.start()
				}
				assert.Equal(t, "ISSUE-1 "+name+". Its agents were stopped. Its work is on the branch gg-run-ISSUE-1.", tr.wait(id))
				assert.Contains(t, tr.wait(next), "is done")
				assert.Equal(t, "done", tr.git("show", "gg-run-ISSUE-1:half"))
				assert.NoFileExists(t, tr.top+"/half")
				tr.expectTidy(id)
			})
		}
	}
}

func TestANewBlockerPutsAnIssueOff(t *testing.T) {
	tr := newTrial(t)
	id := tr.stall()
	blocker := tr.file("Two", nil, id)
	require.NoError(t, setStatus(tr.Operations, blocker, board.InProgress))
	require.NoError(t, tr.SetIssueBlockedBy(t.Context(), blocker, nil))
	require.NoError(t, tr.SetIssueBlockedBy(t.Context(), id, []string{blocker}))
	assert.Contains(t, tr.wait(id), "ISSUE-2 was marked in progress by hand")
	tr.expectTidy(id)

	require.NoError(t, setStatus(tr.Operations, blocker, board.Open))
	assert.Contains(t, tr.wait(id), "is done")
	assert.Equal(t, "done", tr.read("half"))
	tr.expectTidy()
}

func TestIssuesThatWaitOnEachOther(t *testing.T) {
	tr := newTrial(t)
	notices := make(chan string, 2)
	tr.act = func(ctx context.Context, job board.Job) board.Outcome {
		if other := map[string]string{"ISSUE-1": "ISSUE-2", "ISSUE-2": "ISSUE-3"}[job.Issue]; other != "" {
			notice, err := tr.board.Wait(ctx, job.Issue, other)
			assert.NoError(t, err)
			notices <- notice
		}
		return tr.plainly(ctx, job)
	}
	tr.open()
	tr.file("One", nil)
	tr.file("Two", nil)
	tr.file("Three", nil, "ISSUE-1")
	tr.start()
	assert.Contains(t, <-notices, "cannot end before your own issue")
	assert.Contains(t, <-notices, "is done")
	tr.expectTidy()
}

func TestSleepersMakeRoomForTheIssueTheyWaitFor(t *testing.T) {
	tr := newTrial(t)
	tr.act = func(ctx context.Context, job board.Job) board.Outcome {
		if job.Issue != "ISSUE-18" {
			_, err := tr.board.Wait(ctx, job.Issue, "ISSUE-18")
			assert.NoError(t, err)
		}
		return tr.plainly(ctx, job)
	}
	tr.open()
	for range 18 {
		tr.file("Many", nil)
	}
	tr.start()
	tr.expectTidy()
	assert.Len(t, strings.Fields(tr.git("ls-files")), 19)
}
