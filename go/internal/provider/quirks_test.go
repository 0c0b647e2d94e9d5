package provider

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
)

func TestARefusedFeatureIsGivenUpForGoodAndSaidOnce(t *testing.T) {
	for _, row := range []struct {
		settings                        model.Settings
		refusal, before, after, feature string
	}{
		{model.Settings{Name: "openai", ForceCall: true}, "this model does not support this tool_choice", `"tool_choice":"required"`, "", "forced calls"},
		{model.Settings{Name: "openai", MaxOutputTokens: 9}, "Unsupported parameter: 'max_tokens'", `"max_tokens"`, `"max_completion_tokens"`, ""},
		{model.Settings{Name: "openai"}, "unknown field stream_options", `"stream_options"`, "", "asking for token counts"},
		{model.Settings{Name: "openai"}, "reasoning_content is missing in assistant tool call message", "", `"reasoning_content"`, ""},
		{model.Settings{Name: "openai"}, "Function call is missing a thought_signature", "", `"thought_signature"`, ""},
		{model.Settings{Name: "openai"}, "This model is only supported in v1/responses and not in v1/chat/completions.", `"messages"`, `"input"`, ""},
		{model.Settings{Name: "openai/claude"}, "unknown field cache_control", `"cache_control"`, "", "prompt caching"},
		{model.Settings{Name: "responses"}, "Encrypted content is not supported with this model.", `"include"`, "", "earlier reasoning"},
		{model.Settings{Name: "responses", ReasoningEffort: "low"}, "You must be verified to generate reasoning summaries.", `"summary"`, "", "summaries of reasoning"},
		{model.Settings{Name: "anthropic", ForceCall: true}, "Thinking may not be enabled when tool_choice forces tool use.", `"tool_choice"`, "", "forced calls"},
		{model.Settings{Name: "anthropic"}, "tools.0.eager_input_streaming: Extra inputs are not permitted", `"eager_input_streaming"`, "", "streaming of calls"},
		{model.Settings{Name: "anthropic"}, "max_tokens: 64000 > 32000, which is the maximum", `"max_tokens":64000`, `"max_tokens":32000`, "the default output cap"},
		{
			model.Settings{Name: "anthropic", ReasoningEffort: "high", MaxOutputTokens: 8000}, "adaptive thinking is not supported on this model",
			`"effort"`, `"budget_tokens":4000`, "adaptive thinking",
		},
	} {
		c, server := serve(t, row.settings, refuse(400, row.refusal), good, good, refuse(400, "no"))
		request, said := ask(answered(model.Message{Calls: []model.Call{model.Submit("g1", "")}})...), ""
		request.GaveUp = func(feature, cause string) {
			said += feature
			assert.Contains(t, cause, row.refusal)
		}
		complete(t, c, request)
		complete(t, c, request)
		assert.Equal(t, row.feature, said)
		sent := server.Requests()
		assert.Equal(t, sent[1].Body, sent[2].Body)
		if row.before != "" {
			assert.Contains(t, string(sent[0].Body), row.before)
			assert.NotContains(t, string(sent[1].Body), row.before)
		}
		if row.after != "" {
			assert.NotContains(t, string(sent[0].Body), row.after)
			assert.Contains(t, string(sent[1].Body), row.after)
		}
		fail(t, c, model.Rejected)
	}
}

func TestWhichOfOpenAIsAPIsIsSpoken(t *testing.T) {
	for settings, want := range map[[2]string]bool{
		{"", ""}: true, {"https://eu.api.openai.com/v1", ""}: true, {"", model.Chat}: false,
		{"http://localhost:1", ""}: false, {"https://notapi.openai.com.example", ""}: false, {"http://localhost:1", model.Responses}: true,
	} {
		opened, err := Open(model.Settings{Name: "openai/x", BaseURL: settings[0], API: settings[1]}, model.Patience{}) // it makes no request
		require.NoError(t, err)
		assert.Equal(t, want, opened.(*caller).api.(*openAI).speaksResponses(0), settings)
	}
	c, _ := serve(t, model.Settings{Name: "openai/" + modeltest.ResponsesOnly, API: model.Chat}, good)
	assert.Contains(t, fail(t, c, model.Rejected), "model.api")
}

func TestASeedThatCannotBeSentIsSaidToBeLost(t *testing.T) {
	c, _ := serve(t, model.Settings{Name: "responses", Seed: new(int64(1))}, good)
	request, said := ask(), ""
	request.GaveUp = func(feature, _ string) { said = feature }
	complete(t, c, request)
	assert.Equal(t, "the seed", said)
}

func TestClaudeThinksAsItIsUsedToAndShowsIt(t *testing.T) {
	for name, thinks := range map[string]bool{"claude-sonnet-5-5": true, "claude-newer-than-gg": true, "claude-haiku-4-5": false, "other": false} {
		c, server := serve(t, model.Settings{Name: "anthropic/" + name}, good)
		complete(t, c, ask())
		body := string(server.Requests()[0].Body)
		assert.Equal(t, thinks, strings.Contains(body, `"display":"summarized"`), name)
		assert.Contains(t, body, `"max_tokens":64000`)
		assert.NotContains(t, body, "effort")
	}
}
