package study_test

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/study"
	"example.com/gg/internal/study/ledger"
	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/task"
	"example.com/gg/internal/study/trial"
)

func TestAStudyGrowsAndRepeatsNothing(t *testing.T) {
	b := newBench(t)
	server := modeltest.Serve(t, func(request modeltest.Request) modeltest.Step {
		if asks(request, "b") {
			return submit(giveUp)
		}
		return submit(solve)
	})
	one, two := served(server, "one", priced), served(server, "two", priced)
	outcome := b.run(t.Context(), b.plan("models: ["+one+"]"), study.Options{})
	assert.Equal(t, study.Progress{Planned: 3, Passed: 2, Failed: 1, Spent: 3}, outcome.Progress)
	assert.Equal(t, []string{"a pass", "b fail", "c pass"}, b.verdicts())
	for _, name := range []string{results.ReportJSONFile, results.ReportCSVFile, results.DifferencesCSVFile, results.TrialsCSVFile} {
		assert.FileExists(t, filepath.Join(b.out, name))
	}
	began, err := results.ReadManifest(b.out)
	require.NoError(t, err)

	b.run(t.Context(), b.plan("models: ["+one+"]"), study.Options{RetryFaults: true})
	assert.Len(t, server.Requests(), 3)

	grown, err := b.load("tasks: [tasks/*]", "languages: [typescript, javascript]", "control: false", "repeats: 2", "models: ["+two+", "+one+"]")
	require.NoError(t, err)
	outcome = b.run(t.Context(), grown, study.Options{})
	assert.Equal(t, study.Progress{Planned: 24, Passed: 16, Failed: 8, Spent: 24}, outcome.Progress)
	assert.Len(t, server.Requests(), 24)
	manifest, err := results.ReadManifest(b.out)
	require.NoError(t, err)
	assert.Equal(t, 24, manifest.Planned())
	assert.Equal(t, began.Started, manifest.Started)
}

func TestAChangeIsRefusedByName(t *testing.T) {
	b := newBench(t)
	for _, name := range []string{"a", "b", "c"} {
		b.record(name, "javascript", solve)
	}
	const models = "models: [replay/replies]"
	b.run(t.Context(), b.plan(models, "repeats: 2"), study.Options{})
	refusal := func(plan *study.Plan) string {
		_, err := plan.Run(t.Context(), study.Options{Dir: b.out})
		require.ErrorAs(t, err, new(*gg.UsageError))
		return err.Error()
	}

	text := refusal(b.plan("models: [{name: replay/replies, temperature: 1}]", "agent: {maxTurns: 5, deny: [shell], readFile: {lineCap: 9}}"))
	for _, wanted := range []string{
		"repeats was 2, and is now 1", "agent.maxTurns was 100, and is now 5", "agent.readFile.lineCap was 250, and is now 9",
		"the model replay/replies: temperature was not set, and is now 1", "the system prompt of javascript has changed",
	} {
		assert.Contains(t, text, wanted)
	}
	assert.Contains(t, refusal(b.plan("models: [{name: replay/replies, label: other}]", "repeats: 2")), "the model replay/replies is no longer listed")

	rebuilt := b.plan(models, "repeats: 2")
	rebuilt.Manifest.Languages[0].Catalogue, rebuilt.Manifest.Languages[0].Toolchain["rquickjs-sys"] = "sha256:0", "99.0"
	assert.Regexp(t, `the catalogue of javascript has changed\s+the toolchain of javascript: rquickjs-sys was \S+, and is now 99.0`, refusal(rebuilt))

	b.write("tasks/b/check/run.sh", "true")
	b.record("c", "javascript", giveUp)
	assert.Regexp(t, `with:\s+the task b has changed\s+the recording c/javascript of replay/replies has changed\sUndo`, refusal(b.plan(models, "repeats: 2")))
	assert.Len(t, b.verdicts(), 6)
}

func TestAnUpgradeGoesOnAndIsReported(t *testing.T) {
	b := newBench(t)
	for _, name := range []string{"a", "b", "c"} {
		b.record(name, "javascript", solve)
	}
	const models = "models: [replay/replies]"
	earlier := b.plan(models, "agent: {memories: {maxResults: 25}}")
	earlier.Manifest.Languages[0].Catalogue = "sha256:0"
	earlier.Manifest.GG = "0.0.1"
	b.run(t.Context(), earlier, study.Options{})

	edited := b.plan(models, "agent: {maxTurns: 5}")
	_, err := edited.Run(t.Context(), study.Options{Dir: b.out})
	assert.ErrorContains(t, err, "Undo that")

	same := b.plan(models, "repeats: 2")
	same.Manifest.GG = earlier.Manifest.GG
	_, err = same.Run(t.Context(), study.Options{Dir: b.out})
	assert.ErrorContains(t, err, "the catalogue of javascript has changed")
	plan := b.plan(models, "repeats: 2")
	assert.Equal(t, 6, b.run(t.Context(), plan, study.Options{}).Passed)
	assert.Contains(t, b.run(t.Context(), b.plan(models, "repeats: 2"), study.Options{}).Report.Notes,
		"gg was upgraded once 3 of the trials had finished, and the rest ran under other conditions: "+
			"the catalogue of javascript has changed; agent.memories.maxResults was 25, and is now 0.")
}

func TestTheCeilingCutsOffATrialWithoutBlamingTheModel(t *testing.T) {
	b := newBench(t)
	var stalls atomic.Bool
	stalls.Store(true)
	server := modeltest.Serve(t, func(request modeltest.Request) modeltest.Step {
		switch {
		case firstTurn(request):
			return submit(dawdle)
		case asks(request, "a"):
			return modeltest.Step{Status: http.StatusBadRequest}
		case stalls.Load():
			return modeltest.Step{Programs: []string{solve}, Stall: true}
		}
		return submit(solve)
	})
	models := "models: [" + served(server, "m", priced) + "]"

	// The fault of a costs 1, and so does the first call of b, which is still running.
	outcome := b.run(t.Context(), b.plan(models, "maxCost: 2"), study.Options{Workers: 1})
	assert.Equal(t, study.Progress{Planned: 3, Faulted: 1, Spent: 2}, outcome.Progress)
	assert.Equal(t, []any{true, 2, 1}, []any{outcome.AtCeiling, outcome.Left, outcome.CutOff})
	assert.Equal(t, []string{"a fault"}, b.verdicts())

	outcome = b.run(t.Context(), b.plan(models, "maxCost: 2"), study.Options{RetryFaults: true})
	assert.Equal(t, []any{true, 3, 0, 2.0}, []any{outcome.AtCeiling, outcome.Left, outcome.CutOff, outcome.Spent})

	stalls.Store(false)
	outcome = b.run(t.Context(), b.plan(models, "maxCost: 100"), study.Options{RetryFaults: true})
	assert.Equal(t, study.Progress{Planned: 3, Passed: 2, Faulted: 1, Spent: 7}, outcome.Progress)

	// A study that is whole is not at its ceiling, and still knows what its earlier attempts cost.
	outcome = b.run(t.Context(), b.plan(models, "maxCost: 2"), study.Options{})
	assert.Equal(t, []any{false, 7.0}, []any{outcome.AtCeiling, outcome.Spent})

	// The report tells the four calls of the verdicts from the fault's, and from those that were cut off or retried.
	assert.Equal(t, &ledger.Spending{Total: 7, Scored: 4, Faults: 1, Unfinished: 2}, outcome.Report.Spent)
	var table strings.Builder
	require.NoError(t, outcome.Report.WriteSpent(&table))
	assert.Regexp(t, `fails +4.0000\nFaults +1.0000\n.* running +2.0000\nThe whole study +7.0000\n$`, table.String())

	// One run's record counts once, however many copies there are.
	require.NoError(t, os.CopyFS(filepath.Join(b.out, results.AttemptsFolder, "copy"), os.DirFS(results.TrialDir(b.out, "b.javascript.openai~m.1"))))
	copied := b.run(t.Context(), b.plan(models), study.Options{})
	assert.Equal(t, []any{7.0, outcome.Report.Spent}, []any{copied.Spent, copied.Report.Spent})
}

func TestAFailingProviderHaltsOnlyItsModel(t *testing.T) {
	b := newBench(t)
	var mended atomic.Bool
	server := modeltest.Serve(t, func(request modeltest.Request) modeltest.Step {
		if mended.Load() {
			return submit(solve)
		}
		return modeltest.Step{Programs: []string{solve}, Status: map[string]int{"locked": http.StatusUnauthorized, "absent": http.StatusNotFound}[request.Model]}
	})
	plan := b.plan("repeats: 2", "models: ["+served(server, "locked")+", "+served(server, "absent")+", "+served(server, "fine")+"]")
	outcome := b.run(t.Context(), plan, study.Options{Workers: 1})
	assert.Equal(t, study.Progress{Planned: 18, Passed: 6, Faulted: 1 + 5}, outcome.Progress)
	assert.Equal(t, 6, outcome.Left)
	assert.Contains(t, outcome.Halted["openai/locked"], "its key was refused")
	assert.Contains(t, outcome.Halted["openai/absent"], "5 trials in a row")

	mended.Store(true)
	assert.Equal(t, 6, b.run(t.Context(), plan, study.Options{}).Faulted)
	outcome = b.run(t.Context(), plan, study.Options{RetryFaults: true})
	assert.Equal(t, []int{18, 0}, []int{outcome.Passed, outcome.Faulted})
}

func TestACeilingHaltsAModelThatReportsNoUsage(t *testing.T) {
	b := newBench(t)
	server := modeltest.Serve(t, func(request modeltest.Request) modeltest.Step {
		if request.Model == "unwilling" {
			return modeltest.Step{Body: `data: {"choices": [{"finish_reason": "content_filter"}]}`}
		}
		return modeltest.Step{Programs: []string{solve}}
	})
	models := "models: [" + served(server, "paid", priced) + ", " + served(server, "unwilling", priced) + ", " +
		served(server, "free", "prices: {input: 0, output: 0}") + "]"
	outcome := b.run(t.Context(), b.plan(models, "maxCost: 1"), study.Options{Workers: 1})
	assert.Equal(t, study.Progress{Planned: 9, Passed: 1 + 3, Failed: 3}, outcome.Progress)
	assert.Contains(t, outcome.Halted["openai/paid"], "reports no usage")
	assert.Equal(t, 6, b.run(t.Context(), b.plan(models), study.Options{}).Passed)
}

func TestWhatMetOnlyFaultsMayChange(t *testing.T) {
	b := newBench(t)
	server := modeltest.Serve(t, func(request modeltest.Request) modeltest.Step {
		if request.Model == "typo" {
			return modeltest.Step{Status: http.StatusNotFound}
		}
		return submit(solve)
	})
	assert.Equal(t, 3, b.run(t.Context(), b.plan("models: ["+served(server, "typo")+"]"), study.Options{}).Faulted)
	b.run(t.Context(), b.plan("models: ["+served(server, "right")+"]"), study.Options{})
	assert.Equal(t, []string{"a pass", "b pass", "c pass"}, b.verdicts())
}

func TestOneStudyHoldsAFolderUntilItIsInterrupted(t *testing.T) {
	b := newBench(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	server := modeltest.Serve(t, func(request modeltest.Request) modeltest.Step {
		return modeltest.Step{Programs: []string{solve}, Stall: ctx.Err() == nil && !asks(request, "a")}
	})
	plan := b.plan("models: [" + served(server, "m") + "]")
	outcome := b.run(ctx, plan, study.Options{Watch: func(p study.Progress) {
		if p.Result != nil {
			assert.True(t, results.Running(b.out))
			_, err := plan.Run(ctx, study.Options{Dir: b.out})
			assert.ErrorContains(t, err, "another study is running in "+b.out)
			interrupt()
		}
	}})
	assert.Equal(t, []int{1, 2, 2}, []int{outcome.Finished(), outcome.Left, outcome.CutOff})
	assert.Equal(t, []string{"a pass"}, b.verdicts())
	assert.False(t, results.Running(b.out))
	assert.Equal(t, 3, b.run(t.Context(), plan, study.Options{}).Passed)
}

func TestNothingStartsWithoutAKeyOrAFolder(t *testing.T) {
	b := newBench(t)
	server := modeltest.Serve(t, modeltest.Script())
	t.Setenv("OPENAI_API_KEY", "")
	_, err := b.plan("models: ["+served(server, "local")+", openai/hosted]").Run(t.Context(), study.Options{Dir: b.out})
	assert.EqualError(t, err, "the model openai/hosted: OPENAI_API_KEY is not set: set it to your key, or set baseUrl for a server that needs none")
	assert.NoDirExists(t, b.out)

	_, err = b.plan("models: ["+served(server, "local")+"]").Run(t.Context(), study.Options{Dir: b.dir})
	assert.ErrorContains(t, err, "holds no study, and is not empty")

	_, err = b.plan("models: ["+served(server, "local")+"]").Run(t.Context(), study.Options{Dir: b.dir + "/tasks/b/workspace/out"})
	assert.ErrorContains(t, err, "is in the workspace/ of the task b")
	assert.Empty(t, server.Requests())
}

// lost is a remote runner whose server has gone.
type lost struct{ calls atomic.Int32 }

func (*lost) Reclaim(context.Context, *trial.Spec, string) (study.Standing, error) {
	return study.Gone, nil
}

func (l *lost) Run(context.Context, trial.Spec, *task.Task, string) (trial.Result, error) {
	l.calls.Add(1)
	return trial.Result{}, errors.New("the server has gone")
}

func TestARunnersErrorStopsTheStudy(t *testing.T) {
	b, runner := newBench(t), &lost{}
	t.Setenv("OPENAI_API_KEY", "")
	_, err := b.plan("models: [openai/m]").Run(t.Context(), study.Options{Dir: b.out, Runner: runner, Workers: 1})
	assert.EqualError(t, err, "the trial a.javascript.openai~m.1: the server has gone")
	assert.EqualValues(t, 1, runner.calls.Load())
	assert.Empty(t, b.verdicts())
}
