package trial_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
	"example.com/gg/internal/study/trial"
)

func TestAResultHoldsTheRunsTotalsAndTheChecksOutput(t *testing.T) {
	last := finishing(command("echo 42 >answer"))
	last.Usage = model.Usage{Input: 700, CacheRead: 300, Output: 100}
	b := newBench(t, `cat answer; echo "$CHECK" >&2; touch later`, modeltest.Step{Text: "Hm.", Usage: model.Usage{Input: 1000, Output: 100}}, last)
	b.spec.Settings.Model.Prices = &model.Prices{Input: 1, Output: 10}
	result := b.expect(trial.Pass)
	assert.Positive(t, result.DurationMs)
	result.DurationMs, result.Check.DurationMs = 0, 0
	text, err := json.Marshal(result)
	require.NoError(t, err)
	assert.JSONEq(t, `{"version": 1, "id": "id", "task": "task", "language": "tools", "model": "label", "repeat": 2, "scripted": false,
		"verdict": "pass", "status": "completed", "turns": 2, "inputTokens": 1700, "cacheReadTokens": 300, "cacheWriteTokens": 0,
		"outputTokens": 200, "cost": 0.004, "compileMs": 0, "durationMs": 0, "errors": {"missing_completion_no_call": 1},
		"check": {"exitCode": 0, "output": "42\n$CHECK\n", "durationMs": 0}}`, string(text))
	assert.Equal(t, "42\n", b.read("workspace/answer"))
	assert.NoFileExists(t, b.dir+"/workspace/later")
	assert.Contains(t, b.read(record.FileName), `"session_summary"`)
	assert.Empty(t, b.leftovers())

	b.spec.Recording, b.spec.Settings.Model = b.read(record.FileName), model.Settings{Name: "replay/elsewhere"}
	again := b.expect(trial.Pass)
	assert.True(t, again.Scripted)
	assert.Nil(t, again.Cost)
	assert.Equal(t, 1, strings.Count(b.read(record.FileName), `"session_started"`), "the earlier attempt is replaced")
}

func TestWhoIsToBlame(t *testing.T) {
	busy := modeltest.Step{Calls: []model.Call{command("true")}}
	refusal := func(status int, message string) modeltest.Step {
		return modeltest.Step{Status: status, Body: `{"error": {"message": "` + message + `"}}`}
	}
	for name, c := range map[string]struct {
		step   modeltest.Step
		status record.Status
		fault  bool
	}{
		"a bad key":            {refusal(401, "bad key "+dummyKey), record.AuthError, true},
		"retries run out":      {refusal(503, "overloaded"), record.ModelError, true},
		"a rejected request":   {refusal(404, "no such model"), record.ModelError, true},
		"garbled answers":      {modeltest.Step{Body: "<html>"}, record.OverLimit, true},
		"an overlong context":  {refusal(400, "context_length_exceeded"), record.ModelError, false},
		"a refusal":            {modeltest.Step{Body: `data: {"choices": [{"delta": {"refusal": "No."}, "finish_reason": "stop"}]}`}, record.ModelError, false},
		"a content filter":     {modeltest.Step{Body: `data: {"choices": [{"finish_reason": "content_filter"}]}`}, record.ModelError, false},
		"the ceiling of turns": {busy, record.Exhausted, false},
		"errors in a row":      {modeltest.Step{Text: "Hm."}, record.OverLimit, false},
		"replies that loop":    {modeltest.Step{Text: strings.Repeat("again ", 10_000)}, record.OverLimit, false},
		"replies cut off":      {modeltest.Step{Text: "Hm", CutOff: true}, record.OverLimit, false},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, "true")
			b.serve(func(modeltest.Request) modeltest.Step { return c.step })
			b.spec.Settings.MaxTurns, b.spec.Settings.MaxConsecutiveErrors = 3, 2
			if !c.fault {
				assert.Equal(t, c.status, b.expect(trial.Pass).Status, "the check still decides")
				return
			}
			result := b.expectFault(trial.ProviderFault, "")
			assert.Equal(t, c.status, result.Status)
			assert.Nil(t, result.Check)
			assert.NotEmpty(t, result.Fault.Message)
			assert.NotContains(t, result.Fault.Message+b.read(record.FileName), dummyKey)
		})
	}
}

func TestAProviderThatFailsASubagentFaultsTheTrial(t *testing.T) {
	b := newBench(t, "true")
	root := modeltest.Script(modeltest.Step{Calls: []model.Call{
		call("delegation_spawn_subagent", map[string]any{"agent": "default", "prompt": "Assist me."}), call("delegation_wait_for_subagents", map[string]any{}),
	}}, finishing())
	b.serve(func(request modeltest.Request) modeltest.Step {
		if !strings.Contains(string(request.Body), "Do it.") {
			return modeltest.Step{Status: 503}
		}
		return root(request)
	})
	assert.Equal(t, record.Completed, b.expectFault(trial.ProviderFault, "503").Status)
}

func TestTrialsThatCannotStart(t *testing.T) {
	for want, spoil := range map[string]func(*trial.Spec){
		"version 2":                 func(s *trial.Spec) { s.Version = 2 },
		"no settings":               func(s *trial.Spec) { s.Settings = nil },
		"cobol":                     func(s *trial.Spec) { s.Language = "cobol" },
		"not the one that":          func(s *trial.Spec) { s.TaskDigest = "sha256:0" },
		"this gg's prompt for":      func(s *trial.Spec) { s.Prompt = "sha256:0" },
		"this gg's catalogue for":   func(s *trial.Spec) { s.Catalogue = "sha256:0" },
		"not a line of a run":       func(s *trial.Spec) { s.Recording = "nonsense\n" },
		"has no recording for this": func(s *trial.Spec) { s.Settings.Model.Name = "replay/dir" },
	} {
		t.Run(want, func(t *testing.T) {
			b := newBench(t, "true")
			spoil(&b.spec)
			assert.Empty(t, b.expectFault(trial.GGFault, want).Status)
			assert.Empty(t, b.leftovers())
		})
	}
	b := newBench(t, "true")
	b.spec.Settings.Model.BaseURL = "not a URL"
	b.expectFault(trial.ProviderFault, "base URL")
}

func TestDigestsFollowTheLanguageAndSettings(t *testing.T) {
	b := newBench(t, "true", finishing())
	digests := func() trial.Digests {
		own, err := b.spec.Digest(t.Context())
		require.NoError(t, err)
		return own
	}
	control := digests()
	b.spec.Digests, b.spec.TaskDigest = control, b.task.Digest()
	b.expect(trial.Pass)
	b.spec.Language = "python"
	python := digests()
	assert.NotEqual(t, control.Prompt, python.Prompt)
	assert.NotEqual(t, control.Catalogue, python.Catalogue)
	b.spec.Settings.Deny = []string{"shell"}
	assert.NotEqual(t, python.Prompt, digests().Prompt)
}

func TestACancelledTrialHasNoResult(t *testing.T) {
	for _, during := range []string{"the agent", "the check"} {
		t.Run(during, func(t *testing.T) {
			const wait = "touch started; sleep 600"
			b := newBench(t, wait, finishing())
			if during == "the agent" {
				b.script(finishing(command(wait)))
			}
			ctx, cancel := context.WithCancel(t.Context())
			go func() {
				b.await("workspace/started")
				cancel()
			}()
			result, err := trial.Run(ctx, b.spec, b.task, b.dir)
			assert.ErrorIs(t, err, context.Canceled)
			assert.Zero(t, result)
			assert.Empty(t, b.leftovers())
		})
	}
}

func TestTheCopyOfAWorkspaceIsBounded(t *testing.T) {
	b := newBench(t, "test -s huge", finishing(command("truncate -s 1G huge; echo a >small; mkfifo pipe; mkdir shut; touch shut/a; chmod 0 shut .")))
	b.expect(trial.Pass)
	assert.Equal(t, "a\n", b.read("workspace/small"))
	_, err := os.Stat(filepath.Join(b.dir, "workspace/huge"))
	assert.ErrorIs(t, err, os.ErrNotExist)
	assert.Empty(t, b.leftovers())
}

func TestAResultListsTheFeaturesThatWereGivenUp(t *testing.T) {
	b := newBench(t, "true", modeltest.Step{Status: 400, Body: `{"error": {"message": "unknown field stream_options"}}`}, finishing())
	assert.Equal(t, []string{"asking for token counts"}, b.expect(trial.Pass).GaveUp)
}
