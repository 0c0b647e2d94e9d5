package agent_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
)

func TestAServerThatDropsMessagesStopsTheRun(t *testing.T) {
	for window, want := range map[int]record.Status{4096: record.ModelError, 32768: record.Exhausted} {
		turns := 0
		// As Ollama does, it keeps the system prompt and the latest messages that fit.
		tr := serve(t, func(request modeltest.Request) modeltest.Step {
			count := len(request.System) / 4
			for i := len(request.Messages) - 1; i >= 0 && count+len(request.Messages[i].Text)/4 <= window; i-- {
				count += len(request.Messages[i].Text) / 4
			}
			turns++
			source := fmt.Sprintf(`import { views } from "gg"; views.openText("view %d", "some more text ".repeat(150))`, turns)
			return modeltest.Step{Programs: []string{source}, Usage: model.Usage{Input: int64(count)}}
		})
		tr.config.MaxTurns = 12
		tr.run(want)
		if want == record.ModelError {
			assert.Contains(t, tr.summary.Error, "OLLAMA_CONTEXT_LENGTH")
			assert.Equal(t, "model_prompt_dropped", tr.errorTypes()[turns-1])
			assert.Len(t, heard[record.CodeExecution](tr), turns-1, "its last reply is not run")
			assert.Len(t, heard[record.Usage](tr), turns)
		}
	}
}

func TestAKnownModelHasACostAndFailedAttemptsCountTowardsIt(t *testing.T) {
	broken, next := submit(t, "filler"), submit(t, "filler")
	broken.Drop, broken.Usage, next.Usage = true, model.Usage{Input: 500_000}, model.Usage{Input: 500_000}
	tr := newTrial(t, broken, next, submit(t, "finish"))
	tr.config.Model.Name, tr.config.Model.BaseURL, tr.config.MaxCost = "anthropic/claude-sonnet-5-5", tr.server.URL("anthropic"), 1.5
	tr.run(record.OverLimit)
	assert.InDelta(t, 2, *tr.summary.Cost, 0.01)
	assert.True(t, heard[record.Usage](tr)[0].Failed)
}

func TestAFeatureThatIsGivenUpIsInTheRecord(t *testing.T) {
	tr := newTrial(t, modeltest.Step{Status: http.StatusBadRequest, Body: `{"error":{"message":"no tool_choice here"}}`}, submit(t, "finish"))
	tr.config.Model.ForceCall = true
	tr.run(record.Completed)
	want := record.Warning{GaveUp: "forced calls", Message: "gg does without forced calls for openai/scripted: HTTP 400: no tool_choice here"}
	assert.Equal(t, []record.Warning{want}, heard[record.Warning](tr))
}

func TestCallsAreBarredOnlyIfTheModelCallsInPlaceOfASummary(t *testing.T) {
	call := submit(t, "finish")
	call.Text = "Let me finish."
	tr := filling(t, config.SelfSummarization, call, modeltest.Step{Text: "So far, so good."}, submit(t, "bulk"), submit(t, "finish"))
	tr.run(record.Completed)
	assert.NotContains(t, string(tr.server.Requests()[3].Body), "tool_choice")
	assert.Contains(t, string(tr.server.Requests()[4].Body), `"tool_choice":"none"`)
	tr.expectCompacted(6, "----\nSo far, so good.")
}

func TestANamedKeyIsKeptOutOfTheRecordAcrossAResume(t *testing.T) {
	const key = "named-key-0123456789"
	t.Setenv("MY_KEY", key)
	named := func(name string) modeltest.Step {
		return modeltest.Step{Programs: []string{strings.ReplaceAll(program(t, name), "KEY", key)}}
	}
	tr := newTrial(t, named("keep the key"), named("say the key"), submit(t, "use the key"), submit(t, "finish"))
	tr.config.Model.APIKeyEnv, tr.config.MaxTurns = "MY_KEY", 1
	tr.run(record.Exhausted)
	tr.config.MaxTurns = 3
	tr.resume(record.Completed)
	written, err := os.ReadFile(filepath.Join(tr.workspace, "module.txt"))
	require.NoError(t, err)
	assert.Equal(t, key, string(written))
	assert.NotContains(t, tr.record(), key)
	assert.Equal(t, "Bearer "+key, tr.server.Requests()[2].Header.Get("Authorization"))
}
