package provider

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
)

type step = modeltest.Step

const dummyKey = "dummy-key-0123456789"

var good = step{Programs: []string{"print('é')\n"}}

func TestMain(m *testing.M) {
	os.Clearenv()
	os.Setenv(openAIKey, dummyKey)
	os.Setenv(anthropicKey, dummyKey+"\n")
	os.Exit(m.Run())
}

// formats name the three APIs, each as serve takes it.
var formats = []string{"openai", "responses", "anthropic"}

func forEach(t *testing.T, test func(t *testing.T, format string)) {
	for _, format := range formats {
		t.Run(format, func(t *testing.T) { test(t, format) })
	}
}

// serve opens a model on a server that follows the steps. settings.Name is a format, and then perhaps a model's name.
func serve(t *testing.T, settings model.Settings, steps ...step) (*caller, *modeltest.Server) {
	server := modeltest.Serve(t, modeltest.Script(steps...))
	provider, id, _ := strings.Cut(settings.Name, "/")
	if provider == "responses" {
		provider, settings.API = "openai", model.Responses
	}
	settings.Name, settings.BaseURL = provider+"/"+cmp.Or(id, "org/name"), server.URL(provider)
	settings.APIKeyEnv = cmp.Or(settings.APIKeyEnv, vendors[provider].keyVariables[0])
	opened, err := Open(settings, model.Patience{Call: time.Minute, StreamIdle: time.Minute, Retries: 2})
	require.NoError(t, err)
	c := opened.(*caller)
	c.firstDelay = time.Millisecond
	return c, server
}

// view is a message as the window holds one.
func view(text string) model.Message { return user("View\n----\n" + text) }

func user(text string) model.Message { return model.Message{Role: model.User, Text: text} }

func ask(more ...model.Message) model.Request {
	return model.Request{System: "rules", Tools: []model.Tool{model.SubmitProgram}, Messages: append([]model.Message{user("task")}, more...)}
}

// answered is a reply and its receipts.
func answered(reply model.Message) []model.Message {
	reply.Role = model.Assistant
	messages := []model.Message{reply}
	for _, call := range reply.Calls {
		messages = append(messages, model.Message{Role: model.Receipt, CallID: call.ID, Text: "ok"})
	}
	return messages
}

func complete(t *testing.T, m model.Model, request model.Request) model.Reply {
	t.Helper()
	reply, err := m.Complete(t.Context(), request)
	require.NoError(t, err)
	return reply
}

func fail(t *testing.T, m model.Model, kind model.ErrorKind) string {
	t.Helper()
	_, err := m.Complete(t.Context(), ask())
	var failed *model.Error
	require.ErrorAs(t, err, &failed)
	assert.Equal(t, kind, failed.Kind, failed.Message)
	return failed.Message
}

func refuse(status int, message string) step {
	return step{Status: status, Body: fmt.Sprintf(`{"error":{"message":%q}}`, message)}
}

func stream(data ...string) step {
	return step{Body: ": waiting\n\ndata: " + strings.Join(data, "\r\n\r\ndata: ")}
}

func TestOpenNamesTheFix(t *testing.T) {
	t.Setenv(openAIKey, " ")
	for want, settings := range map[string]model.Settings{
		"pass --model":              {},
		"write openai/gpt":          {Name: "gpt"},
		"the nearest is anthropic":  {Name: "antropic/x"},
		"no name after":             {Name: "openai/"},
		"OPENAI_API_KEY is not set": {Name: "openai/x"},
		"not an http or https URL":  {Name: "openai/x", BaseURL: "localhost:8080"},
		"has credentials":           {Name: "openai/x", BaseURL: "http://me:hunter2@localhost"},
		"a query":                   {Name: "openai/x", BaseURL: "http://localhost?key=hunter2"},
		"ABSENT is not set":         {Name: "openai/x", APIKeyEnv: "ABSENT"},
		"not as its value":          {Name: "openai/x", APIKeyEnv: "sk-hunter2"},
		"not the name of a header":  {Name: "anthropic/x", HeaderEnv: map[string]string{"a b": anthropicKey}},
		"have one API":              {Name: "anthropic/x", API: model.Chat},
		"take no seed":              {Name: "anthropic/x", Seed: new(int64(1))},
		"cannot replay absent":      {Name: "replay/absent"},
	} {
		_, err := Open(settings, model.Patience{})
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestABaseURLTakesAnyUsualFormAndNeedsNoKey(t *testing.T) {
	for provider := range vendors {
		t.Setenv(vendors[provider].keyVariables[0], "")
		t.Setenv("OPENAI_ADMIN_KEY", "not for chat")
		server := modeltest.Serve(t, func(modeltest.Request) step { return good })
		for _, end := range []string{"", "/", "/v1", "/v1/"} {
			t.Setenv(vendors[provider].urlVariable, server.URL("anthropic")+end)
			opened, err := Open(model.Settings{Name: provider + "/x"}, model.Patience{})
			require.NoError(t, err)
			complete(t, opened, ask())
		}
		header := server.Requests()[0].Header
		assert.Empty(t, header.Get("Authorization")+header.Get("X-Api-Key"))
	}
}

func TestAConversationGoesOutAsItCameIn(t *testing.T) {
	forEach(t, func(t *testing.T, provider string) {
		usage := model.Usage{Input: 1, CacheRead: 20, CacheWrite: 300, Output: 4000}
		c, server := serve(t, model.Settings{Name: provider},
			step{Programs: []string{"a <é>", ""}, Text: "Two.", Reasoning: "Think.", Usage: usage}, step{Text: "cut", CutOff: true})
		request, progress := ask(answered(model.Message{Calls: []model.Call{model.Submit("g1", "opening")}})...), 0
		request.Progress = func(received int) { progress = received }
		reply := complete(t, c, request)
		assert.Equal(t, usage, reply.Usage)
		assert.Equal(t, []model.Call{model.Submit("call_1_0", "a <é>"), model.Submit("call_1_1", "")}, reply.Message.Calls)
		assert.False(t, reply.CutOff)
		assert.Positive(t, progress)

		request.Messages = append(append(request.Messages, answered(reply.Message)...), view("one"), view("two"))
		assert.True(t, complete(t, c, request).CutOff)
		sent := server.Requests()[1]
		request.Messages[3].Reasoning = []model.Reasoning{{Model: c.Name, Text: "Think."}}
		assert.Equal(t, request.Messages, sent.Messages)
		assert.Equal(t, []string{"org/name", "rules", "submit_program"}, append([]string{sent.Model, sent.System}, sent.Tools...))
		assert.Contains(t, sent.Header.Get("Authorization")+sent.Header.Get("X-Api-Key"), dummyKey)
		assert.NotRegexp(t, `temperature|seed|effort|"stop|tool_choice`, string(sent.Body))
	})
}

func TestAnOddHistoryGoesOutValid(t *testing.T) {
	forEach(t, func(t *testing.T, provider string) {
		c, server := serve(t, model.Settings{Name: provider}, good)
		odd := answered(model.Message{
			Text: "\n", Calls: []model.Call{{ID: "functions.f:0", Arguments: `{"program": "cut`}, {ID: "b", Name: "f", Arguments: "null"}},
			Reasoning: []model.Reasoning{{Model: "other/model", Text: "private", Raw: json.RawMessage(`{"field":"reasoning"}`)}},
		})
		complete(t, c, ask(append(odd, user(" "))...))
		assert.JSONEq(t, `{"invalid_arguments":"{\"program\": \"cut"}`, server.Requests()[0].Messages[1].Calls[0].Arguments)
		assert.NotContains(t, string(server.Requests()[0].Body), "private")
	})
}

func TestSettingsAreSent(t *testing.T) {
	for provider, wants := range map[string][]string{
		"openai":    {`"seed":0`, `"reasoning_effort":"low"`, `"include_usage":true`, `"max_tokens":99`},
		"responses": {`"effort":"low"`, `"summary":"auto"`, `"max_output_tokens":99`, `"store":false`, `"reasoning.encrypted_content"`, `"prompt_cache_key"`},
		"anthropic": {`"effort":"low"`, `"type":"adaptive"`, `"display":"summarized"`, `"max_tokens":99`},
	} {
		settings := model.Settings{Name: provider, Temperature: new(0.0), MaxOutputTokens: 99, ReasoningEffort: "low"}
		if provider == "openai" {
			settings.Seed = new(int64(0))
		}
		c, server := serve(t, settings, good)
		complete(t, c, ask())
		for _, want := range append(wants, `"temperature":0`) {
			assert.Contains(t, string(server.Requests()[0].Body), want)
		}
	}
}

func TestCacheBreakpointsEndThisRequestAndTheLast(t *testing.T) {
	c, server := serve(t, model.Settings{Name: "anthropic"}, good)
	reply := model.Message{Role: model.Assistant, Text: "program"}
	complete(t, c, ask(reply, user("a"), user("then"), reply, user("b"), user("now")))
	body := string(server.Requests()[0].Body)
	assert.Equal(t, 3, strings.Count(body, "cache_control"))
	for _, text := range []string{"rules", "then", "now"} {
		assert.Contains(t, body, `"text":"`+text+`","cache_control":{"type":"ephemeral"}`)
	}
}

func TestPassingFailuresAreRetried(t *testing.T) {
	forEach(t, func(t *testing.T, provider string) {
		for want, bad := range map[string]step{
			"HTTP 429: too many tokens for [redacted]": refuse(429, "too many tokens for "+dummyKey),
			"HTTP 408":               {Status: 408},
			"HTTP 409":               {Status: 409},
			"HTTP 400":               {Status: 400, Header: http.Header{"X-Should-Retry": {"true"}}},
			"HTTP 500":               {Status: 500},
			"HTTP 502: <html> down":  {Status: 502, Body: "<html>\ndown"},
			"sent nothing for 300ms": {Programs: []string{"stale"}, Stall: true},
			"the connection failed":  {Programs: []string{"stale"}, Drop: true},
			"ended before the reply": stream(`{"type":"ping"}`, `{"type":"cont`),
			"an error: Overloaded":   stream(`{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`),
		} {
			c, _ := serve(t, model.Settings{Name: provider}, bad, good)
			if bad.Stall {
				c.patience.StreamIdle = 300 * time.Millisecond
			}
			request, first := ask(), ""
			request.Retrying = func(_ int, _ time.Duration, cause string) { first = cmp.Or(first, cause) }
			reply := complete(t, c, request)
			assert.Equal(t, []model.Call{model.Submit("call_2_0", good.Programs[0])}, reply.Message.Calls)
			assert.Contains(t, first, want)
		}
		c, server := serve(t, model.Settings{Name: provider}, step{Status: 500}, step{Status: 500}, step{Status: 503}, good)
		assert.Contains(t, fail(t, c, model.RetryExhausted), "3 attempts failed, the last with: HTTP 503")
		assert.Len(t, server.Requests(), 3)
	})
}

func TestDelaysDoubleOrFollowTheServerAndCanBeCanceled(t *testing.T) {
	later := func(seconds string) step { return step{Status: 429, Header: http.Header{"Retry-After": {seconds}}} }
	c, _ := serve(t, model.Settings{Name: "openai"}, later("NaN"), later("0"), step{Status: 429, Header: http.Header{"Retry-After": {"1"}, "Retry-After-Ms": {"20"}}}, later("1e300"))
	c.patience.Retries = 9
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var delays []time.Duration
	request := ask()
	request.Retrying = func(attempt int, delay time.Duration, _ string) {
		if delays = append(delays, delay); attempt == 4 {
			cancel()
		}
	}
	_, err := c.Complete(ctx, request)
	assert.Equal(t, context.Canceled, err)
	assert.Equal(t, []time.Duration{time.Millisecond, 2 * time.Millisecond, 20 * time.Millisecond, maxRetryAfter}, delays)
}

func TestAStreamEndsAtCancellationOrTheCallTimeout(t *testing.T) {
	forEach(t, func(t *testing.T, provider string) {
		stall := step{Programs: []string{"some program"}, Stall: true}
		c, _ := serve(t, model.Settings{Name: provider}, stall, stall)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		request := ask()
		request.Progress = func(int) { cancel() }
		_, err := c.Complete(ctx, request)
		assert.Equal(t, context.Canceled, err)
		c.patience.Call = 50 * time.Millisecond
		assert.Contains(t, fail(t, c, model.Timeout), "modelCallTimeoutSecs")
	})
}

func TestLastingFailuresAreClassifiedAndNotRetried(t *testing.T) {
	forEach(t, func(t *testing.T, provider string) {
		for kind, steps := range map[model.ErrorKind][]step{
			model.Auth: {refuse(401, "Incorrect API key provided: "+dummyKey), {Status: 403}},
			model.Rejected: {
				{Status: 404, Body: `{"error":"model not found"}`}, {Status: 402}, {Status: 307, Header: http.Header{"Location": {"/v1/messages"}}},
				{Status: 429, Body: `{"error":{"message":"Check your plan.","code":"insufficient_quota"}}`},
				refuse(429, "This request would exceed your account's monthly spend limit. Please try again later."),
				{Status: 429, Body: `{"error":{"type":"rate_limit_error","message":"Later.","details":{"error_code":"enforced_spend_limit_reached"}}}`},
				{Status: 500, Header: http.Header{"X-Should-Retry": {"false"}}},
			},
			model.ContextTooLong: {
				refuse(400, "prompt is too long: 210000 tokens > 200000 maximum"), {Status: 413},
				refuse(400, "This model's maximum prompt length is 131072 but the request contains 537812 tokens."),
				refuse(400, "Invalid request: Your request exceeded model token limit: 262144"), refuse(400, "Prompt exceeds max length"),
				refuse(400, "Range of input length should be [1, 129024]"),
				refuse(400, "the request exceeds the available context size, try increasing it"),
				{Status: 400, Body: `{"object":"error","message":"This model's maximum context length is 4096 tokens."}`},
				stream(`{"error":{"code":400,"message":"Provider returned error","metadata":{"raw":"context_length_exceeded"}}}`),
			},
			model.VisionUnsupported: {
				refuse(400, "Invalid content type. image_url is only supported by certain models."),
				refuse(404, "No endpoints found that support image input"), refuse(400, "m is not a multimodal model"),
				refuse(500, "image input is not supported - hint: you may need to provide the mmproj"),
			},
			model.Parse:        {{Body: "<html>" + dummyKey}, {Body: `{"data":[]}`}, stream("nonsense", "{}")},
			model.ResponseLoop: {{Reasoning: strings.Repeat("Wait, no. ", 5000)}, {Programs: []string{strings.Repeat("f()\n", 60000)}}},
			model.LengthCapped: {{Body: `{"a":"` + strings.Repeat("a", 2*maxReply)}},
		} {
			for _, bad := range steps {
				c, server := serve(t, model.Settings{Name: provider}, bad, good)
				assert.NotContains(t, fail(t, c, kind), dummyKey)
				assert.Len(t, server.Requests(), 1)
			}
		}
	})
}

func TestAModelWithoutToolsIsPointedToTextReplies(t *testing.T) {
	forEach(t, func(t *testing.T, provider string) {
		c, server := serve(t, model.Settings{Name: provider}, refuse(400, "small:latest does not support tools"), refuse(400, "no"))
		assert.Contains(t, fail(t, c, model.Rejected), "--reply text")
		assert.NotContains(t, fail(t, c, model.Rejected), "--reply text")
		assert.Len(t, server.Requests(), 2)
	})
}

func TestRepetitiveDataIsNoLoop(t *testing.T) {
	program := "zeros = [" + strings.Repeat("0, ", 50000) + "]\n"
	for i := range 20000 {
		program += fmt.Sprintf("row(%d, 0, 0, 0)\n", i)
	}
	c, _ := serve(t, model.Settings{Name: "openai"}, step{Programs: []string{program}})
	assert.Equal(t, program, complete(t, c, model.Request{Messages: ask().Messages}).Message.Text)
}

func TestLooseOpenAIAnswers(t *testing.T) {
	calls := func(deltas ...string) step {
		chunks := []string{`{"choices":null,"error":null}`}
		for _, delta := range deltas {
			chunks = append(chunks, `{"choices":[{"delta":{"content":null,"tool_calls":[`+delta+`]}}]}`)
		}
		return stream(append(chunks, "[DONE]")...)
	}
	const first, second = `"function":{"name":"f","arguments":"{\"a\":1}"}`, `"function":{"name":"f","arguments":"{}"}`
	const head, tail = `"function":{"name":"f","arguments":"{\"a\""}`, `"function":{"arguments":":1}"}`
	for name, answer := range map[string]step{
		"no id or index": calls(`{`+head+`}`, `{`+tail+`}`, `{`+second+`}`),
		"one index":      calls(`{"index":0,"id":"a",`+first+`}`, `{"index":0,"id":"b",`+second+`}`),
		"interleaved":    calls(`{"index":0,`+head+`}`, `{"index":1,`+second+`}`, `{"index":0,`+tail+`}`),
		"an object":      calls(`{"function":{"name":"f","arguments":{"a":1}}}`, `{`+second+`}`),
		"not streamed":   {Body: "\n" + `{"choices":[{"message":{"content":null,"tool_calls":[{` + first + `},{` + second + `}]}}]}`},
	} {
		c, _ := serve(t, model.Settings{Name: "openai"}, answer)
		var got []string
		for _, call := range complete(t, c, ask()).Message.Calls {
			got = append(got, call.Name+call.Arguments)
		}
		assert.Equal(t, []string{`f{"a":1}`, "f{}"}, got, name)
	}
}

func TestOpaqueReasoningIsHandedBack(t *testing.T) {
	detail := func(fields string) string {
		return `{"choices":[{"delta":{"content":"x","reasoning_details":[{"type":"reasoning.text","index":0,` + fields + `}]}}]}`
	}
	for _, row := range []struct {
		provider, want string
		answer         step
	}{
		{"openai", `"signature":"s","text":"ab"`, stream(detail(`"text":"a"`), detail(`"text":"b","signature":"s"`), "[DONE]")},
		{"openai", `"reasoning":"why"`, stream(`{"choices":[{"delta":{"content":"x","reasoning":"why"},"finish_reason":"stop"}]}`)},
		{"openai", `"extra_content":{"s":1}`, stream(`{"choices":[{"delta":{"tool_calls":[{"id":"a","extra_content":{"s":1}}]}}]}`, "[DONE]")},
		{"anthropic", `"data":"sealed"`, step{Body: `{"type":"message","content":[{"type":"redacted_thinking","data":"sealed"},` +
			`{"type":"tool_use","id":"a","name":"f","input":{}}]}`}},
	} {
		c, server := serve(t, model.Settings{Name: row.provider}, row.answer, good)
		complete(t, c, ask(append(answered(complete(t, c, ask()).Message), user("next"))...))
		assert.Contains(t, string(server.Requests()[1].Body), row.want)
	}
}

func TestLargeIntegersReachAndLeaveAModelExactly(t *testing.T) {
	forEach(t, func(t *testing.T, provider string) {
		const arguments = `{"id":18446744073709551615}`
		c, server := serve(t, model.Settings{Name: provider}, step{Calls: []model.Call{{Name: "close", Arguments: arguments}}})
		request := ask()
		request.Tools = []model.Tool{{Name: "close", Parameters: json.RawMessage(`{"type":"object","properties":{"id":{"const":9007199254740993}}}`)}}
		assert.Equal(t, arguments, complete(t, c, request).Message.Calls[0].Arguments)
		assert.Contains(t, string(server.Requests()[0].Body), `{"const":9007199254740993}`)
	})
}
