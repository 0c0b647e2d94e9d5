package agent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
)

func TestEvictingAndArchiving(t *testing.T) {
	tr := newTrial(t, submit(t, "look at notes"), submit(t, "look at notes"), submit(t, "reclaim"), submit(t, "reclaim"), submit(t, "finish"))
	tr.write("notes.txt", "Some notes.\n")
	tr.config.MaxTurns = 3
	tr.run(record.Exhausted)
	tr.config.MaxTurns = 5
	tr.resume(record.Completed)

	assert.Regexp(t, `Some notes\.\n\n\[turn 1, \d+ tokens; window \d+% full\]$`, tr.news(2)[0])
	// Two copies of the file go, and then two replies, their receipts, the documentation and two findings.
	tr.expectNews(4, `View: report \| \[true,2,\["notes.txt"\],true,7,\[3,2\],0\]`)
	assert.Equal(t, []string{"Task", "View: report"}, tr.headings(4))
	tr.expectNews(5, `View: report \| \[false,0,\[\],false,3,\[3,2\],0\]`)
}

func TestASearchOfMemoriesReturnsEveryHit(t *testing.T) {
	tr := newTrial(t, submit(t, "search many memories"))
	tr.config.Memories.Strategy = "keyword-search"
	tr.run(record.Completed)
	assert.Equal(t, "300", tr.summary.Summary)
}

func TestContextErrors(t *testing.T) {
	tr := newTrial(t, submit(t, "misuse context"))
	tr.run(record.Completed)
	assert.Regexp(t, `^invalid.argument$`, tr.summary.Summary)
}

func TestPinnedStateIsAppendedWhenItChanges(t *testing.T) {
	tr := newTrial(t, submit(t, "set up"), submit(t, "one"), submit(t, "remember"), submit(t, "finish"))
	tr.run(record.Completed)
	tr.expectNews(2, `Documentation: .*add`, `Memories \| .*The pinned body`, `Tasks \| - count \[pending, ready\]`)
	tr.expectNews(3, `View: n`)
	tr.expectNews(4, `Memories \| .*The pinned body.*Half way`)
	prompts := heard[record.Prompt](tr)
	assert.Equal(t, prompts[2].Kept+len(prompts[2].Messages), prompts[3].Kept)
	assert.Len(t, heard[record.TasksState](tr), 1)
}

func TestTheLibraryOutlastsAResume(t *testing.T) {
	tr := newTrial(t, submit(t, "throw"), submit(t, "patch the first"), submit(t, "finish"))
	tr.config.MaxTurns = 1
	tr.run(record.Exhausted)
	tr.config.MaxTurns = 3
	tr.resume(record.Completed)
	tr.expectNews(3, `View: kept`)
	executions := heard[record.CodeExecution](tr)
	require.Regexp(t, `^[0-9a-z]{4}$`, executions[0].ID)
	assert.Contains(t, tr.server.Requests()[1].Messages, model.Message{
		Role: model.Receipt, CallID: tr.server.Requests()[1].Messages[1].Calls[0].ID, Text: executions[0].ID,
	})
	assert.NotContains(t, executions[1].Source, "boom")
}
