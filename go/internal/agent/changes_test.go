package agent_test

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/workspace/checkpoint"
)

// beforeTurn calls act once the reply of a turn has come, and before it runs.
func (tr *trial) beforeTurn(turn int, act func()) {
	tr.hear = func(line record.Line) {
		if reply, ok := line.Event.(record.Reply); ok && reply.Turn == turn {
			act()
		}
	}
}

func TestThePersonsEditIsNotOverwrittenUnseen(t *testing.T) {
	tr := newTrial(t, submit(t, "view-notes"), submit(t, "replace-notes"), submit(t, "view-notes", "replace-notes", "end-changes"))
	tr.write("notes", "old\n")
	tr.beforeTurn(2, func() { tr.write("notes", "old\nmine\n") })
	tr.run(record.Completed)
	news := strings.Join(tr.news(3), "\n")
	assert.Contains(t, news, `files that you had read: ["notes"]`)
	assert.Contains(t, news, `has changed "notes" since you read it`)
	want := []record.ChangedFile{{Path: "notes", Change: "modified", Added: 1, Removed: 2}}
	assert.Equal(t, []record.FilesChanged{{Turn: 3, Files: want}}, heard[record.FilesChanged](tr))
	assert.Equal(t, want, tr.summary.ChangedFiles)
}

func TestABackgroundCommandsChangesBetweenTurnsAreTheRuns(t *testing.T) {
	tr := newTrial(t, submit(t, "start-writer"), submit(t, "stop-writer"), submit(t, "end-changes"))
	tr.hear = func(line record.Line) {
		switch reply, _ := line.Event.(record.Reply); reply.Turn {
		case 2:
			tr.write("go", "")
			require.Eventually(t, func() bool {
				_, err := os.Stat(filepath.Join(tr.workspace, "late"))
				return err == nil
			}, time.Minute, time.Millisecond)
		case 3:
			tr.write("mine", "")
		}
	}
	tr.run(record.Completed)
	assert.Equal(t, []record.ChangedFile{{Path: "late", Change: "added"}}, tr.summary.ChangedFiles)
}

func (tr *trial) changedPaths() (paths []string) {
	for _, file := range tr.summary.ChangedFiles {
		paths = append(paths, file.Path)
	}
	return paths
}

func TestThePersonsEditDuringAnApprovalIsTheirs(t *testing.T) {
	tr := newTrial(t, submit(t, "view-notes", "write-round-a-question"), submit(t, "end-changes"))
	tr.write("notes", "old\n")
	tr.config.Ask = []string{"shell"}
	tr.approve = func(context.Context, sandbox.Request) (bool, error) {
		tr.write("notes", "mine\n")
		return true, nil
	}
	tr.run(record.Completed)
	assert.Equal(t, []string{"approved", "before"}, tr.changedPaths())
	news := strings.Join(tr.news(2), "\n")
	assert.Contains(t, news, `files that you had read: ["notes"]`)
	assert.Contains(t, news, `has changed "notes" since you read it`)
}

func TestACommandsChangesWhileItAsksForAHostAreTheRuns(t *testing.T) {
	tr := newTrial(t, submit(t, "write-while-asking", "end-changes"))
	tr.write("url", tr.server.URL("openai"))
	tr.config.Ask = []string{"network"}
	tr.approve = func(context.Context, sandbox.Request) (bool, error) {
		tr.write("go", "")
		assert.Eventually(t, func() bool {
			_, err := os.Stat(filepath.Join(tr.workspace, "late"))
			return err == nil
		}, time.Minute, time.Millisecond)
		return false, nil
	}
	tr.run(record.Completed)
	assert.Equal(t, []string{"late"}, tr.changedPaths())
}

func TestThePersonsEditDuringAWaitForSubagentsIsTheirs(t *testing.T) {
	p, waiting := newPlay(t, "person"), make(chan struct{})
	p.hear = func(line record.Line) {
		if call, _ := line.Event.(record.APICall); call.ID == "delegation.wait_for_subagents" {
			close(waiting)
		}
	}
	p.config.Model.BaseURL = modeltest.Serve(t, func(request modeltest.Request) modeltest.Step {
		if cue(request) == "child/1" {
			<-waiting
			p.write("mine", "")
		}
		return modeltest.Step{Programs: []string{p.files[cue(request)]}}
	}).URL("openai")
	p.run(record.Completed)
	assert.Equal(t, []string{"after", "before", "child"}, p.changedPaths())
}

func TestThePersonsEditWhileTheBoardWorksIsTheirs(t *testing.T) {
	o := newOrchard(t, func(string) {})
	o.hear = func(line record.Line) {
		// The last issue's agent is in the middle of a program, and the other issues have been merged.
		if call, _ := line.Event.(record.APICall); call.ID == "shell.shell" {
			o.write("notes.txt", "edited")
		}
	}
	o.run(record.Completed)
	assert.NotContains(t, o.changedPaths(), "notes.txt")

	history, err := checkpoint.Open(filepath.Join(o.runs, o.summary.Run))
	require.NoError(t, err)
	defer history.Close()
	undone, err := history.Undo(0)
	require.NoError(t, err)
	assert.Empty(t, undone.Left)
	assert.Equal(t, "Start", o.git("log", "--all", "--format=%s"))
	assert.Equal(t, "?? notes.txt", o.git("status", "--porcelain"))
	assert.Equal(t, "notes.txt:edited", o.git("grep", "--untracked", "edited"))
	assert.Empty(t, o.git("fsck", "--unreachable"))
}

func TestOneFileAddedToAHugeWorkspaceIsListed(t *testing.T) {
	tr := newTrial(t, submit(t, "add-one"), submit(t, "end-changes"))
	for folder := range 200 {
		first := filepath.Join(strconv.Itoa(folder), "0")
		tr.write(first, "")
		for file := 1; file < 1000; file++ {
			require.NoError(t, os.Link(filepath.Join(tr.workspace, first), filepath.Join(tr.workspace, strconv.Itoa(folder), strconv.Itoa(file))))
		}
	}
	tr.run(record.Completed)
	want := []record.ChangedFile{{Path: "7/new", Change: "added", Added: 1}}
	assert.Equal(t, []record.FilesChanged{{Turn: 1, Files: want}}, heard[record.FilesChanged](tr))
	assert.Equal(t, want, tr.summary.ChangedFiles)
	assert.False(t, tr.summary.ChangesUnknown)
}
