package agent_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
)

// headings returns the first line of each message that the model read in its nth request.
func (tr *trial) headings(n int) (headings []string) {
	for _, message := range tr.server.Requests()[n-1].Messages {
		if heading, _, _ := strings.Cut(message.Text, "\n"); message.Role == model.User {
			headings = append(headings, heading)
		}
	}
	return headings
}

// filling returns a trial whose window is full after its first three turns, which leave a task, a memory and a documentation view.
func filling(t *testing.T, strategy string, then ...modeltest.Step) *trial {
	steps := append([]modeltest.Step{submit(t, "set up", "look at notes"), submit(t, "filler"), submit(t, "filler")}, then...)
	tr := newTrial(t, steps...)
	tr.config.Model.ContextWindow, tr.config.Compaction.Strategy = 60_000, strategy
	tr.write("notes.txt", "Some notes.\n")
	return tr
}

// expectCompacted checks the nth request, and that the turn which answered it could still import the memory's code.
func (tr *trial) expectCompacted(n int, summary string, between ...string) {
	tr.Helper()
	headings := slices.DeleteFunc(tr.headings(n), func(heading string) bool { return strings.HasSuffix(heading, ".add") })
	assert.Equal(tr, slices.Concat([]string{"Task", "Memories", "Tasks", "Documentation: gg.files.tree"}, between, []string{"Summary"}), headings)
	messages := tr.server.Requests()[n-1].Messages
	assert.Contains(tr, messages[len(messages)-1].Text, summary)
	assert.Regexp(tr, `^View: bulk \| 42 42`, tr.news(n + 1)[0])
}

func TestSelfSummarization(t *testing.T) {
	tr := filling(t, config.SelfSummarization, modeltest.Step{Text: "<think>Hm.</think>So far, so good."}, submit(t, "bulk"), submit(t, "finish"))
	tr.run(record.Completed)
	tr.expectCompacted(5, "----\nSo far, so good.")
	assert.Equal(t, 5, tr.summary.Turns, "a summary is no turn")

	again := filling(t, config.SelfSummarization)
	again.config.Model.Name, again.config.Model.BaseURL = "replay/"+tr.runs+"/"+tr.summary.Run, ""
	again.run(record.Completed)
	assert.Equal(t, "So far, so good.", heard[record.Compaction](again)[0].Summary)
}

func TestSelfCompaction(t *testing.T) {
	tr := filling(t, config.SelfCompaction, submit(t, "one"), submit(t, "quiet"), submit(t, "compact"), submit(t, "bulk"), submit(t, "finish"))
	tr.run(record.Completed)
	assert.Contains(t, tr.news(4)[1], "gg.context.compact")
	assert.Contains(t, tr.news(5)[1], "refused")
	assert.Equal(t, []string{"", "", "", "program_api_error", "missing_completion_compaction", "", "", ""}, tr.errorTypes())
	tr.expectCompacted(7, "My own summary.", "File: notes.txt:1-1 of 1 lines", "Notice")
	assert.Contains(t, string(tr.server.Requests()[6].Body), "Not reopened after the compaction: missing.txt")
}

func TestMemoryCompaction(t *testing.T) {
	tr := filling(t, config.MemoryCompaction, submit(t, "remember"), submit(t, "bulk"), submit(t, "finish"))
	tr.run(record.Completed)
	assert.Contains(t, tr.news(4)[1], "gg.memories.writeMemory")
	tr.expectCompacted(5, "in your memories")
	assert.Contains(t, tr.server.Requests()[4].Messages[1].Text, "Half way.")
}

func TestHandoffs(t *testing.T) {
	for strategy, answer := range map[string]modeltest.Step{
		config.HandoffSummarization: {Text: "Handed over."},
		config.HandoffCompaction:    {Calls: []model.Call{{Name: "compact", Arguments: `{"summary": "Handed over.", "files": ["notes.txt"]}`}}},
	} {
		t.Run(strategy, func(t *testing.T) {
			t.Setenv("ANTHROPIC_API_KEY", dummyKey)
			other := modeltest.Serve(t, modeltest.Script(answer))
			tr := filling(t, strategy, submit(t, "bulk"), submit(t, "finish"))
			tr.config.Compaction.Model = model.Settings{Name: "anthropic/other", BaseURL: other.URL("anthropic")}
			tr.run(record.Completed)
			assert.Contains(t, other.Requests()[0].Messages[0].Text, "A Needle in the thread")
			var files []string
			if strategy == config.HandoffCompaction {
				files = []string{"File: notes.txt:1-1 of 1 lines"}
			}
			tr.expectCompacted(4, "Handed over.", files...)
		})
	}
}

func TestAModelThatGivesNoSummaryIsCompactedAllTheSame(t *testing.T) {
	steps := slices.Repeat([]modeltest.Step{submit(t, "quiet")}, 4)
	tr := filling(t, config.SelfSummarization, append(steps, submit(t, "bulk"), submit(t, "finish"))...)
	tr.run(record.Completed)
	tr.expectCompacted(8, "no summary")
}

func TestAViewLargerThanTheWindowIsDroppedWithANotice(t *testing.T) {
	tr := newTrial(t, submit(t, "flood"), submit(t, "finish"))
	tr.config.Model.ContextWindow = 14_000
	tr.run(record.Completed)
	tr.expectNews(2, `View: small`, `Notice \| .*dropped "View: flood"`)
}

// longRun is a run against a server with a window of 16,000 tokens, at four bytes each.
type longRun struct {
	*trial
	refusals, summaries int
}

func newLongRun(t testing.TB, turns int) *longRun {
	run := &longRun{}
	setUp, bulk, finish := submit(t, "set up"), submit(t, "bulk"), submit(t, "finish")
	var mu sync.Mutex
	turn := 0
	run.trial = serve(t, func(request modeltest.Request) (step modeltest.Step) {
		mu.Lock()
		defer mu.Unlock()
		tokens := int64(len(request.Body) / 4)
		defer func() { step.Usage.Input = tokens }()
		if tokens > 16_000 {
			run.refusals++
			return modeltest.Step{Status: http.StatusBadRequest, Body: `{"error":{"code":"context_length_exceeded","message":"This model's maximum context length is 16000 tokens."}}`}
		}
		if turn > 0 {
			assert.Contains(t, string(request.Body), "The pinned body.")
			assert.Contains(t, string(request.Body), "Count to five hundred")
		}
		if strings.Contains(string(request.Body), "replaced by a summary") {
			run.summaries++
			return modeltest.Step{Text: "Still counting."}
		}
		switch turn++; turn {
		case 1:
			return setUp
		case turns:
			return finish
		}
		return bulk
	})
	run.config.OpeningTurn, run.config.Model.ContextWindow = config.Default().OpeningTurn, 16_000
	run.config.MaxTurns = turns
	return run
}

func TestFiveHundredTurnsInASmallWindow(t *testing.T) {
	run := newLongRun(t, 500)
	run.config.MaxTurns = 250
	run.run(record.Exhausted)
	run.config.MaxTurns = 500
	run.resume(record.Completed)
	assert.Zero(t, run.refusals)
	assert.Greater(t, run.summaries, 20)
	assert.Empty(t, run.summary.Errors, "the loaded code outlasts compactions and the resume")
}

func TestAProviderThatFindsTheWindowTooLongBringsACompaction(t *testing.T) {
	run := newLongRun(t, 90)
	run.config.Model.ContextWindow = 0
	run.run(record.Completed)
	assert.Equal(t, 1, run.refusals, "gg learns the true size")
	assert.Empty(t, run.summary.Errors)

	run = newLongRun(t, 90)
	run.config.Model.ContextWindow, run.config.Deny = 0, []string{"compaction"}
	run.run(record.ModelError)
}

// BenchmarkLongRun compares the 50 turns up to turn 500 with the 50 round turn 50, by the time from one turn's end to the next's.
func BenchmarkLongRun(b *testing.B) {
	var early, late []time.Duration
	for b.Loop() {
		run := newLongRun(b, 501)
		run.run(record.Completed)
		var ends []time.Time
		for _, line := range run.lines {
			if _, ok := line.Event.(record.TurnOutcome); ok {
				ends = append(ends, line.Time)
			}
		}
		require.Len(b, ends, 501)
		early, late = append(early, ends[74].Sub(ends[24])/50), append(late, ends[499].Sub(ends[449])/50)
	}
	slices.Sort(early)
	slices.Sort(late)
	median := func(all []time.Duration) float64 { return record.Milliseconds(all[len(all)/2]) }
	b.ReportMetric(median(early), "ms/turn-50")
	b.ReportMetric(median(late), "ms/turn-500")
	b.ReportMetric(median(late)/median(early), "ratio")
}

// recordBytes is the size of the record of a run that is never compacted.
func recordBytes(t testing.TB, turns int) float64 {
	var steps []modeltest.Step
	for i := range turns {
		steps = append(steps, does(fmt.Sprintf("console.log(%d)", i)))
	}
	tr := newTrial(t, steps...)
	tr.config.MaxTurns, tr.config.Model.ContextWindow = turns, 10_000_000
	tr.run(record.Exhausted)
	info, err := os.Stat(filepath.Join(tr.runs, tr.summary.Run, "record.jsonl"))
	require.NoError(t, err)
	return float64(info.Size())
}

func TestARecordGrowsNoFasterThanItsRun(t *testing.T) {
	assert.Less(t, recordBytes(t, 300), 5*recordBytes(t, 60))
}

func BenchmarkRecordSize(b *testing.B) {
	for b.Loop() {
		short, long := recordBytes(b, 200), recordBytes(b, 2000)
		b.ReportMetric(long, "bytes")
		b.ReportMetric(long/short, "ratio")
	}
}
