package agent_test

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
)

func (tr *trial) expectNews(n int, patterns ...string) {
	tr.Helper()
	news := tr.news(n)
	require.Len(tr, news, len(patterns), "%q", news)
	for i, pattern := range patterns {
		assert.Regexp(tr, "(?s)^"+pattern, news[i])
	}
}

func TestWhatTheModelReads(t *testing.T) {
	tr := newTrial(t,
		submit(t, "quiet"), submit(t, "throw"), submit(t, "finish, then throw"),
		submit(t, "one", "throw", "two"), submit(t, "finish", "throw"))
	tr.run(record.Completed)
	tr.expectNews(1, `Task \| The task\.$`)
	tr.expectNews(2, `Notice \| .*console\.log`)
	tr.expectNews(3, `View: kept \| before the throw`, `Runtime error \| .*boom.*program\.js:3`)
	tr.expectNews(4, `Runtime error \| .*late`)
	tr.expectNews(5, `View: kept`, `View: n \| 2`, `Notice \| You submitted 3 programs, and 3 ran`, `Runtime error`)
	assert.Equal(t, []string{"", "program_throw", "program_throw", "program_throw", ""}, tr.errorTypes())
	assert.Equal(t, "done", tr.summary.Summary)
	assert.Equal(t, 7, tr.summary.CodeExecutions, "nothing runs after an ending")
	assert.Equal(t, map[string]int{"program_throw": 3}, tr.summary.Errors)
	assert.Nil(t, tr.summary.Cost)
}

func TestOnlyAClosedViewChangesWhatWasSent(t *testing.T) {
	tr := newTrial(t, submit(t, "one"), submit(t, "two"), submit(t, "close"), submit(t, "finish"))
	tr.run(record.Completed)
	prompts := heard[record.Prompt](tr)
	assert.Equal(t, prompts[1].Kept+len(prompts[1].Messages), prompts[2].Kept)
	last := string(tr.server.Requests()[3].Body)
	assert.Contains(t, last, `View: n\n----\n1`, "a reopened view stays as history")
	assert.NotContains(t, last, `View: n\n----\n2`)
}

func TestRepliesWithNothingToRun(t *testing.T) {
	cutOff := submit(t, "finish")
	cutOff.CutOff = true
	tr := newTrial(t,
		modeltest.Step{Text: "```js\n" + program(t, "finish") + "```"},
		modeltest.Step{Reasoning: program(t, "finish")},
		modeltest.Step{Calls: []model.Call{
			{ID: "a", Name: "run", Arguments: "{}"}, {ID: "a", Name: "submit_program", Arguments: `{"program": "cons`},
			{ID: "b", Name: "submit_program", Arguments: `{"code": ""}`},
		}},
		cutOff, modeltest.Step{Programs: []string{""}}, submit(t, "finish"))
	tr.run(record.Completed)
	assert.Equal(t, []string{
		"missing_completion_no_call", "missing_completion_no_call", "missing_completion_no_program", "model_length_capped", "", "",
	}, tr.errorTypes())
	tr.expectNews(2, `Notice \| .*Call submit_program`)
	var receipts []string
	for _, message := range tr.server.Requests()[4].Messages {
		if message.Role == model.Receipt {
			receipts = append(receipts, message.Text)
		}
	}
	require.Len(t, receipts, 3, "the reply that was cut off is not in the window")
	for i, want := range []string{`no function "run"`, "not JSON", `"program" is a string`} {
		assert.Contains(t, receipts[i], want)
	}
	assert.Len(t, heard[record.ResponseRejected](tr), 1)
}

func TestPlainTextReplies(t *testing.T) {
	tr := newTrial(t,
		modeltest.Step{Text: "<think>\n```js\n" + program(t, "finish") + "```\n</think>\n"},
		modeltest.Step{Text: "Here it is:\n\n```js\n" + program(t, "throw") + "```\nThat should do."},
		modeltest.Step{Text: program(t, "finish")})
	tr.config.Reply, tr.config.OpeningTurn = config.ReplyText, config.Default().OpeningTurn
	tr.run(record.Completed)
	assert.Equal(t, []string{"missing_completion_no_program", "program_throw", ""}, tr.errorTypes())
	tr.expectNews(3, `View: kept`, `Runtime error \| .*program\.js:3`)
	assert.Empty(t, tr.server.Requests()[0].Tools)
	assert.NotContains(t, string(tr.server.Requests()[2].Body), "That should do")
	assert.Equal(t, 1, tr.summary.Healing["strip-fences"])
}

func TestOpeningTurnIsFreeAndDocumentsCalls(t *testing.T) {
	tr := newTrial(t, submit(t, "list"), submit(t, "list"), submit(t, "finish"))
	tr.config.OpeningTurn = config.Default().OpeningTurn
	tr.config.OpeningTurn.Modules = []string{"views"}
	tr.write("src/main.c", "")
	tr.run(record.Completed)
	assert.Regexp(t, `(?s)^View: workspace tree \| .*main\.c`, tr.news(1)[0])
	assert.Equal(t, 3, tr.summary.Turns)
	executions := heard[record.CodeExecution](tr)
	require.Len(t, executions, 3)
	assert.Equal(t, map[string]int{"files.list_dir": 1}, executions[0].UndocumentedCalls)
	assert.Empty(t, executions[1].UndocumentedCalls)
	assert.Empty(t, executions[2].UndocumentedCalls)
	tr.expectNews(3, `Notice`) // the documentation was open already, so nothing is new
}

func TestCeilings(t *testing.T) {
	good, bad := submit(t, "one"), submit(t, "throw")
	good.Usage = model.Usage{Input: 1_000_000, Output: 100_000}
	for limit, c := range map[string]struct {
		set    func(*config.Config)
		steps  []modeltest.Step
		status record.Status
	}{
		"maxTurns": {func(c *config.Config) { c.MaxTurns = 2 }, []modeltest.Step{good, good}, record.Exhausted},
		"maxConsecutiveErrors": {
			func(c *config.Config) { c.MaxConsecutiveErrors = 2 }, []modeltest.Step{bad, good, bad, bad}, record.OverLimit,
		},
		"maxErrorRate": {
			func(c *config.Config) { c.MaxErrorRate, c.ErrorRateWindow = 0.5, 4 },
			[]modeltest.Step{bad, good, bad, good, bad, bad}, record.OverLimit,
		},
		"maxCost": {
			func(c *config.Config) { c.MaxCost, c.Model.Prices = 4, &model.Prices{Input: 2, Output: 10} },
			[]modeltest.Step{good, good}, record.OverLimit,
		},
	} {
		t.Run(limit, func(t *testing.T) {
			tr := newTrial(t, c.steps...)
			c.set(tr.config)
			tr.run(c.status)
			assert.Len(t, c.steps, tr.summary.Turns)
			assert.Equal(t, limit, heard[record.LimitExceeded](tr)[0].Limit)
		})
	}
}

func TestAnAgentOutOfTimeCanStillReport(t *testing.T) {
	tr := newTrial(t, submit(t, "overtime"))
	tr.config.MaxRuntimeSecs = 2
	tr.run(record.Completed)
	assert.Equal(t, "limit_exceeded,limit_exceeded", strings.ReplaceAll(tr.summary.Summary, "-", "_"))

	tr = serve(t, func(modeltest.Request) modeltest.Step {
		time.Sleep(50 * time.Millisecond)
		return submit(t, "one")
	})
	tr.config.MaxRuntimeSecs = 0.2
	tr.run(record.TimedOut)
}

func TestModelFailures(t *testing.T) {
	tr := newTrial(t,
		modeltest.Step{Stall: true}, modeltest.Step{Status: http.StatusUnauthorized, Body: `{"error":{"message":"bad key ` + dummyKey + `"}}`},
		modeltest.Step{Status: http.StatusNotFound, Body: `{"error":{"message":"no such model"}}`}, submit(t, "finish"))
	tr.config.ModelCallTimeoutSecs = 1
	tr.run(record.AuthError)
	tr.resume(record.ModelError)
	assert.Contains(t, tr.summary.Error, "no such model")
	tr.resume(record.Completed)
	assert.Equal(t, []string{"model_timeout", "model_auth", "model_rejected", ""}, tr.errorTypes())
	assert.NotContains(t, tr.record(), dummyKey)
}

func TestAModelThatRefusesImagesGetsNoMore(t *testing.T) {
	steps := modeltest.Script(submit(t, "picture"), submit(t, "picture"), submit(t, "finish"))
	refusals := 0
	tr := serve(t, func(request modeltest.Request) modeltest.Step {
		for _, message := range request.Messages {
			if message.Image != nil {
				refusals++
				return modeltest.Step{Status: http.StatusBadRequest, Body: `{"error":{"message":"image input is not supported"}}`}
			}
		}
		return steps(request)
	})
	tr.write("picture.gif", "GIF89a\x01\x00\x01\x00\x00\x00\x00;")
	tr.run(record.Completed)
	assert.Equal(t, 1, refusals)
	assert.Equal(t, []string{"", "", ""}, tr.errorTypes())
	tr.expectNews(4, `File: picture.gif \| .*cannot see images`)
}

func TestNoKeyIsRecordedEvenIfAProgramFindsIt(t *testing.T) {
	tr := newTrial(t, submit(t, "secret"))
	tr.write("key.txt", "key="+dummyKey)
	tr.run(record.Completed)
	assert.Equal(t, 1, strings.Count(tr.summary.Summary, "[redacted]"), "the command's environment holds no key")
	assert.NotContains(t, tr.record(), dummyKey)
}

func TestResumeDoesNotRunAProgramAgain(t *testing.T) {
	for _, how := range []string{"context", "cancel file"} {
		t.Run(how, func(t *testing.T) {
			tr := newTrial(t, submit(t, "one", "hang", "two"), submit(t, "close"), submit(t, "recall"))
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			go func() {
				for ctx.Err() == nil {
					if data, _ := os.ReadFile(filepath.Join(tr.workspace, "ledger")); len(data) > 0 {
						break
					}
					time.Sleep(5 * time.Millisecond)
				}
				if folders, _ := filepath.Glob(tr.runs + "/*"); how == "cancel file" {
					assert.NoError(t, os.WriteFile(folders[0]+"/cancel", nil, 0o600))
				} else {
					cancel()
				}
			}()
			tr.runUntil(ctx, record.Canceled)
			tr.resume(record.Completed)
			tr.expectNews(2, `View: n \| 1`,
				`Notice \| .*had finished.*1\. gg\.files\.writeFile\("first.txt", "written"\).*had begun.*gg\.shell\.run\("echo kept`,
				`Notice \| You submitted 3 programs, and 2 ran`)
			tr.expectNews(3, `View: closed \| 1`)
			assert.Equal(t, "kept\nonce\n", tr.summary.Summary)
			assert.Equal(t, []record.ChangedFile{{Path: "first.txt", Change: "added", Added: 1}, {Path: "ledger", Change: "added", Added: 1}}, tr.summary.ChangedFiles)

			tr.resume(record.Completed)
			assert.Len(t, tr.server.Requests(), 3, "a run that has finished asks nothing more")
		})
	}
}

func TestReplayOfARecord(t *testing.T) {
	tr := newTrial(t, submit(t, "throw"), submit(t, "one", "two"), submit(t, "finish"))
	tr.config.MaxTurns = 2
	tr.run(record.Exhausted)
	tr.config.MaxTurns = 3
	tr.resume(record.Completed)

	again := newTrial(t)
	again.config.Model = model.Settings{Name: "replay/" + filepath.Join(tr.runs, tr.summary.Run, record.FileName)}
	again.run(record.Completed)
	assert.Equal(t, heard[record.Results](tr), heard[record.Results](again))
}

func TestARefusalListsEveryProblemAndLeavesNothing(t *testing.T) {
	tr := newTrial(t)
	tr.config.Model.Name, tr.config.OpeningTurn.Modules = "opnai/x", []string{"fils"}
	_, err := agent.New(t.Context(), "The task.", tr.workspace+"/missing", tr.config, tr.options())
	for _, want := range []string{"missing", "openai", "fils"} {
		assert.ErrorContains(t, err, want)
	}
	entries, err := os.ReadDir(tr.runs)
	require.NoError(t, err)
	assert.Empty(t, entries)
}
