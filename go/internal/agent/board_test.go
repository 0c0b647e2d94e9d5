package agent_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"example.com/gg/internal/config"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
)

// orchard is the run in testdata/board/three.txtar.
type orchard struct{ *trial }

// orchardCues picks a reply by the last message that matches.
var orchardCues = map[string]*regexp.Regexp{
	"file": regexp.MustCompile(`^Task\n----\nThe task`), "report": regexp.MustCompile(`^Notice\n----\nISSUE-3 `),
	"apple": regexp.MustCompile(`(?s)^Task\n----\nImplement.*: apple`), "pear": regexp.MustCompile(`(?s)^Task\n----\nImplement.*: pear`),
	"count": regexp.MustCompile(`(?s)^Task\n----\nImplement.*: count`), "correct": regexp.MustCompile(`^Task\n----\nA reviewer.*\n- It is spelled pear`),
	"review": regexp.MustCompile(`^Task\n----\nReview`), "resolve": regexp.MustCompile(`^Task\n----\nResolve`),
}

// newOrchard calls before with the name of each reply that is about to be given.
func newOrchard(t *testing.T, before func(reply string)) orchard {
	archive, err := txtar.ParseFile("testdata/board/three.txtar")
	require.NoError(t, err)
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	// Neither of the first two issues goes on until both have started.
	started := map[string]chan struct{}{"apple": make(chan struct{}), "pear": make(chan struct{})}
	var arrivals sync.Map
	o := orchard{serve(t, func(request modeltest.Request) modeltest.Step {
		var reply string
		for _, message := range request.Messages {
			for name, cue := range orchardCues {
				if cue.MatchString(message.Text) {
					reply = name
				}
			}
		}
		if own, parallel := started[reply]; parallel {
			if _, again := arrivals.LoadOrStore(reply, true); !again {
				close(own)
			}
			for _, other := range started {
				select {
				case <-other:
				case <-t.Context().Done():
				}
			}
		}
		before(reply)
		return modeltest.Step{Programs: []string{files[reply]}}
	})}
	t.Setenv("HOME", t.TempDir())
	settings := filepath.Join(t.TempDir(), "gg.yaml")
	require.NoError(t, os.WriteFile(settings, []byte(files["gg.yaml"]), 0o600))
	require.NoError(t, o.config.Load(config.Source{Path: settings}))
	o.write("fruit.txt", "fig\n")
	o.git("init", "--initial-branch=main")
	o.git("add", ".")
	o.git("-c", "user.name=user", "-c", "user.email=user@localhost", "commit", "--message=Start")
	o.write("notes.txt", "the user's")
	return o
}

func TestAnIssueWhoseAgentsGiveUpIsNotMerged(t *testing.T) {
	o := orchard{serve(t, func(request modeltest.Request) modeltest.Step {
		if strings.Contains(string(request.Body), "Implement this issue") {
			return does("gg.files.writeFile('half', ''); gg.session.giveUp('No ladder.')")
		}
		return does("gg.board.createIssue('Pick', 'In', 'Out', 'Done', 'default'); gg.session.finish('Filed.')")
	})}
	t.Setenv("HOME", t.TempDir())
	o.git("init", "--initial-branch=main")
	o.git("-c", "user.name=user", "-c", "user.email=user@localhost", "commit", "--allow-empty", "--message=Start")
	o.run(record.Completed)
	states := heard[record.IssueState](o.trial)
	assert.Equal(t, "failed", states[len(states)-1].Status)
	assert.Contains(t, states[len(states)-1].Note, "gave_up: No ladder.")
	assert.Contains(t, heard[record.AgentEnded](o.trial), record.AgentEnded{Status: record.GaveUp, Summary: "No ladder."})
	assert.NoFileExists(t, filepath.Join(o.workspace, "half"))
}

func (o orchard) git(args ...string) string {
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = o.workspace, []string{"PATH=" + os.Getenv("PATH")}
	out, err := cmd.CombinedOutput()
	require.NoError(o, err, "%s", out)
	return strings.TrimSpace(string(out))
}

func (o orchard) expectAllMerged() {
	assert.Equal(o, "3 fruits", o.summary.Summary)
	assert.Equal(o, "apple\nfig\npear", o.git("show", "main:fruit.txt"))
	assert.Equal(o, "?? notes.txt", o.git("status", "--porcelain"))
	assert.Equal(o, "* main", o.git("branch"))
	assert.NotContains(o, o.git("worktree", "list"), "\n")
	left, err := filepath.Glob(o.runs + "/*/worktrees/*")
	require.NoError(o, err)
	assert.Empty(o, left)

	statuses, notes := map[string]string{}, ""
	for _, issue := range heard[record.IssueState](o.trial) {
		statuses[issue.ID], notes = issue.Status, notes+issue.Note
	}
	assert.Equal(o, map[string]string{"ISSUE-1": "done", "ISSUE-2": "done", "ISSUE-3": "done"}, statuses)
	assert.Equal(o, 1, strings.Count(notes, "asks for changes: It is spelled pear"))
	assert.Equal(o, 1, strings.Count(notes, "It conflicts in fruit.txt"))
	agents := map[string]bool{}
	for _, line := range o.lines {
		if _, ok := line.Event.(record.AgentSurface); ok {
			agents[line.Agent] = true
		}
	}
	assert.Len(o, agents, 8, "the root, three implementers, three reviewers and one for the merge")
}

func TestThreeIssuesAreReviewedAndMerged(t *testing.T) {
	o := newOrchard(t, func(string) {})
	o.run(record.Completed)
	o.expectAllMerged()
	assert.Len(t, o.server.Requests(), 10)
	assert.Empty(t, o.summary.Errors)
}

func TestABoardGoesOnWhenItIsResumed(t *testing.T) {
	for _, at := range []string{"correct", "resolve", "count"} {
		t.Run(at, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			o := newOrchard(t, func(reply string) {
				if reply == at {
					cancel()
				}
			})
			o.runUntil(ctx, record.Canceled)
			assert.Equal(t, "?? notes.txt", o.git("status", "--porcelain"))
			o.resume(record.Completed)
			o.expectAllMerged()
		})
	}
}
