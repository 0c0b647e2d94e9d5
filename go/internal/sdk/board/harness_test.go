package board_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/config"
	"example.com/gg/internal/operation/wire"
	"example.com/gg/internal/sdk/board"
	"example.com/gg/internal/sdk/session"
)

// trial is a board over a real repository, with agents that are functions.
type trial struct {
	*testing.T
	*board.Operations
	board   *board.Board
	options board.Options
	top     string
	act     func(context.Context, board.Job) board.Outcome
	// kill ends the process, as far as the board can tell.
	kill func()

	mu      sync.Mutex
	batches [][]journal.Change
	// lastBatch, if positive, is how many batches can be written.
	lastBatch int
	outcomes  map[string]board.Outcome
	jobs      []board.Job
	notes     []string
}

// newTrial has a repository with one commit and no identity. Its agents write a file named after the issue, and approve.
func newTrial(t *testing.T) *trial {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	tr := &trial{T: t, top: filepath.Join(t.TempDir(), "my café"), outcomes: map[string]board.Outcome{}}
	tr.options = board.Options{
		Settings:  config.Board{MaxEpics: 50, MaxIssues: 2000, MaxRetries: 1, MergeAgent: "merger"},
		Workspace: tr.top, Dir: t.TempDir(), Run: "run", Crew: tr,
		Changed: func(issue board.Issue, note string) {
			tr.notes = append(tr.notes, fmt.Sprintf("%s %s: %s", issue.ID, issue.Status, note))
		},
		Hold: func(bool) func() { return func() {} },
		Fault: func(err error) {
			assert.ErrorIs(t, err, errKilled)
			tr.kill()
		},
	}
	tr.act = tr.plainly
	tr.write(tr.top, "shared", "base\n")
	tr.git("init", "--quiet", "--initial-branch=main")
	tr.commit()
	return tr
}

var errKilled = errors.New("killed")

// open makes the board anew from what has been committed.
func (tr *trial) open() {
	state := journal.State{}
	for _, batch := range tr.batches {
		state.Apply(batch)
	}
	tr.options.Journal = journal.New(state, func(batch []journal.Change) error {
		if tr.lastBatch > 0 && len(tr.batches) >= tr.lastBatch {
			return errKilled
		}
		tr.batches = append(tr.batches, batch)
		return nil
	})
	tr.board = board.New(tr.options)
	tr.Operations = tr.as("")
}

func (tr *trial) as(issue string) *board.Operations {
	return tr.board.For(&journal.Journal{}, board.Caller{ID: "root", Issue: issue, Roster: []string{"coder", "critic"}})
}

func (tr *trial) start() {
	tr.open()
	ctx, cancel := context.WithCancel(tr.Context())
	tr.kill = cancel
	b := tr.board
	tr.Cleanup(func() { b.Settle() })
	b.Start(ctx)
}

func (tr *trial) Work(ctx context.Context, job board.Job) (board.Outcome, error) {
	key := fmt.Sprint(job.ID, "/", job.Round)
	tr.mu.Lock()
	outcome, known := tr.outcomes[key]
	tr.mu.Unlock()
	if known || ctx.Err() != nil {
		return outcome, ctx.Err()
	}
	outcome = tr.act(ctx, job)
	tr.mu.Lock()
	defer tr.mu.Unlock()
	tr.outcomes[key], tr.jobs = outcome, append(tr.jobs, job)
	return outcome, ctx.Err()
}

func ended(kind session.Kind, items ...string) board.Outcome {
	return board.Outcome{Ending: &session.Ending{Kind: kind, Summary: "did it", Items: items}}
}

func (tr *trial) plainly(_ context.Context, job board.Job) board.Outcome {
	if job.Review {
		return ended(session.Approve)
	}
	tr.write(job.Workspace, job.Issue, job.ID)
	return ended(session.Finish)
}

// done lists the jobs that were carried out.
func (tr *trial) done() (jobs []string) {
	for _, job := range tr.jobs {
		jobs = append(jobs, fmt.Sprint(job.ID, "/", job.Round))
	}
	return jobs
}

func (tr *trial) file(title string, reviewers []string, blockers ...string) string {
	created, err := tr.CreateIssue(tr.Context(), title, "this", "that", "it works", "coder", nil, blockers, nil, reviewers)
	require.NoError(tr, err)
	return created.ID
}

func setStatus(o *board.Operations, id string, status board.Status) error {
	return o.UpdateIssue(context.Background(), id, nil, wire.Edit{}, nil, nil, nil, &status, wire.Edit{})
}

func (tr *trial) wait(id string) string {
	notice, err := tr.board.Wait(tr.Context(), "", id)
	require.NoError(tr, err)
	return notice
}

func (tr *trial) git(args ...string) string {
	cmd := exec.Command("git", append([]string{"-c", "user.name=user", "-c", "user.email=user@localhost"}, args...)...)
	cmd.Dir, cmd.Env = tr.top, []string{"PATH=" + os.Getenv("PATH")}
	out, err := cmd.CombinedOutput()
	assert.NoError(tr, err, "%s", out)
	return strings.TrimSpace(string(out))
}

func (tr *trial) commit() {
	tr.git("add", "--all")
	tr.git("commit", "--quiet", "--message=by the user")
}

func (tr *trial) write(dir, name, text string) {
	path := filepath.Join(dir, name)
	assert.NoError(tr, os.MkdirAll(filepath.Dir(path), 0o700))
	assert.NoError(tr, os.WriteFile(path, []byte(text), 0o700))
}

func (tr *trial) read(name string) string {
	data, err := os.ReadFile(filepath.Join(tr.top, name))
	assert.NoError(tr, err)
	return string(data)
}

// expectTidy checks that there is no worktree, and no branch of gg's but those of the given issues.
func (tr *trial) expectTidy(kept ...string) {
	tr.Helper()
	tr.board.Settle()
	left, err := os.ReadDir(tr.options.Dir)
	require.NoError(tr, err)
	assert.Empty(tr, left)
	assert.Equal(tr, 1, strings.Count(tr.git("worktree", "list", "--porcelain"), "worktree "))
	branches := tr.git("branch", "--list", "gg-*", "--format=%(refname:short)")
	assert.ElementsMatch(tr, kept, strings.Fields(strings.ReplaceAll(branches, "gg-run-", "")))
}
