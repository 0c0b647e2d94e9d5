package agent_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/record"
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
