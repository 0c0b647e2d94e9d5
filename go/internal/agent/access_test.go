package agent_test

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
)

func pythonTrial(t *testing.T, names ...string) *trial {
	var steps []modeltest.Step
	for _, name := range names {
		steps = append(steps, submit(t, name+".py"))
	}
	tr := newTrial(t, steps...)
	tr.config.Language = "python"
	return tr
}

func TestPlainWritesAreRecordedAndLoseNoEditOfThePersons(t *testing.T) {
	tr := pythonTrial(t, "read-notes", "replace-notes", "end")
	tr.write("notes", "old\n")
	tr.beforeTurn(2, func() { tr.write("notes", "old\nmine\n") })
	tr.run(record.Completed)
	accesses := heard[record.FileAccess](tr)
	require.Len(t, accesses, 4)
	assert.Equal(t, []record.FileAccess{{Action: "make_dir", Path: "out"}, {Action: "write", Path: "out/a"}, {Action: "move", Path: "out/a", To: "b"}}, accesses[:3])
	assert.Equal(t, "conflict", accesses[3].Code)
	assert.Contains(t, strings.Join(tr.news(3), "\n"), `has changed "notes" since you read it`)
	notes, err := os.ReadFile(tr.workspace + "/notes")
	require.NoError(t, err)
	assert.Equal(t, "old\nmine\n", string(notes))
}

func TestAResumedAgentIsToldOfItsPlainWrites(t *testing.T) {
	tr := pythonTrial(t, "write-and-hang", "end")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tr.hear = func(line record.Line) {
		if _, written := line.Event.(record.FileAccess); written {
			cancel()
		}
	}
	tr.runUntil(ctx, record.Canceled)
	tr.resume(record.Completed)
	assert.Contains(t, strings.Join(tr.news(2), "\n"), `it had changed these, perhaps in part: ["half"]`)
}
