package provider

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"example.com/gg/internal/model"
)

const (
	openAIKey = "OPENAI_API_KEY"
	openAIURL = "https://api.openai.com/v1"
)

// openAI is the Chat Completions API.
type openAI struct {
	endpoint
	// post is the client's method. Holding the client itself would link every one of the SDK's services into gg.
	post func(ctx context.Context, path string, params, response any, options ...option.RequestOption) error
}

func openOpenAI(e endpoint) (api, error) {
	// The SDK would fall back on an admin key from the environment.
	options := []option.RequestOption{
		option.WithMaxRetries(0), option.WithHTTPClient(httpClient), option.WithAdminAPIKey(""), option.WithAPIKey(variable(openAIKey)),
	}
	base := openAIURL
	if e.base != nil {
		if e.base.Path = strings.TrimSuffix(e.base.Path, "/chat/completions"); e.base.Path == "" {
			e.base.Path = "/v1"
		}
		base = e.base.String()
	}
	client := openai.NewClient(append(options, option.WithBaseURL(base))...)
	return &openAI{e, client.Post}, nil
}

var openAIConcessions = []concession{
	{unforced, forcedCall},
	{otherCapField, wording(`(unsupported|unrecognized|unknown).{0,40}max_(completion_)?tokens`, `max_(completion_)?tokens.{0,40}not (supported|permitted)`)},
	{noStreamOptions, wording(`stream_options`)},
	{paddedReasoning, wording(`reasoning_content.{0,60}(missing|must be passed)`, `missing.{0,20}reasoning_content`)},
	{unsignedCalls, wording(`missing.{0,20}thought_signature`)},
	{noReasoningBack, wording(`reasoning_(content|details)`, `messages.{0,80}reasoning`)},
	{joinedUsers, wording(`roles must alternate`, `successive user`)},
}

func (o *openAI) concessions() []concession { return openAIConcessions }

func (o *openAI) send(ctx context.Context, a *attempt) (model.Reply, error) {
	params, err := o.params(a)
	if err != nil {
		return model.Reply{}, &failure{kind: model.Rejected, message: "the request cannot be written: " + err.Error()}
	}
	// The SDK's typed stream cannot tell a finished reply from a cut one, and drops an answer that is not streamed.
	var response *http.Response
	err = o.post(ctx, "chat/completions", params, &response, option.WithJSONSet("stream", true), option.WithMiddleware(a.intercept))
	if err != nil {
		return model.Reply{}, err
	}
	reply := &openAIReply{attempt: a}
	if err := a.read(response, reply); err != nil {
		return model.Reply{}, err
	}
	return reply.result(o.Name)
}

func (o *openAI) params(a *attempt) (openai.ChatCompletionNewParams, error) {
	params := openai.ChatCompletionNewParams{Model: o.id, ReasoningEffort: openai.ReasoningEffort(o.ReasoningEffort)}
	if !a.has(noStreamOptions) {
		params.StreamOptions.IncludeUsage = openai.Bool(true)
	}
	if o.Temperature != nil {
		params.Temperature = openai.Float(*o.Temperature)
	}
	if o.Seed != nil {
		params.Seed = openai.Int(*o.Seed)
	}
	// OpenAI's reasoning models refuse max_tokens, and some other servers silently ignore max_completion_tokens.
	switch own := o.base == nil || o.base.Hostname() == "api.openai.com"; {
	case o.MaxOutputTokens == 0:
	case own != a.has(otherCapField):
		params.MaxCompletionTokens = openai.Int(int64(o.MaxOutputTokens))
	default:
		params.MaxTokens = openai.Int(int64(o.MaxOutputTokens))
	}
	for _, tool := range a.Tools {
		function := openai.FunctionDefinitionParam{Name: tool.Name, Description: openai.String(tool.Description)}
		// Decoding any deeper would round the schema's large integers.
		var keywords map[string]json.RawMessage
		if err := json.Unmarshal(tool.Parameters, &keywords); err != nil {
			return params, err
		}
		function.Parameters = openai.FunctionParameters{}
		for keyword, value := range keywords {
			function.Parameters[keyword] = value
		}
		params.Tools = append(params.Tools, openai.ChatCompletionFunctionTool(function))
	}
	if len(a.Tools) > 0 && a.TextOnly {
		params.ToolChoice.OfAuto = openai.String("none")
	} else if len(a.Tools) > 0 && !a.has(unforced) {
		// Unlike a named function, this allows several calls, and llama.cpp takes it.
		params.ToolChoice.OfAuto = openai.String("required")
	}

	if a.System != "" {
		params.Messages = append(params.Messages, openai.SystemMessage(a.System))
	}
	messages := a.sendable(o.Name)
	for i := 0; i < len(messages); i++ {
		switch m := messages[i]; m.Role {
		case model.Assistant:
			message, err := openAIAssistant(m, a.quirks)
			if err != nil {
				return params, err
			}
			params.Messages = append(params.Messages, openai.ChatCompletionMessageParamUnion{OfAssistant: message})
		case model.Receipt:
			params.Messages = append(params.Messages, openai.ToolMessage(m.Text, m.CallID))
		default:
			first := i
			for a.has(joinedUsers) && i+1 < len(messages) && messages[i+1].Role == model.User {
				i++
			}
			params.Messages = append(params.Messages, openAIUser(messages[first:i+1]))
		}
	}
	return params, nil
}

// openAIUser makes one message of several. Without an image it is a plain string, which every server takes.
func openAIUser(messages []model.Message) openai.ChatCompletionMessageParamUnion {
	var texts []string
	var parts []openai.ChatCompletionContentPartUnionParam
	for _, m := range messages {
		if m.Text != "" {
			texts, parts = append(texts, m.Text), append(parts, openai.TextContentPart(m.Text))
		}
		if m.Image != nil {
			url := "data:" + m.Image.MediaType + ";base64," + base64.StdEncoding.EncodeToString(m.Image.Data)
			parts = append(parts, openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: url}))
		}
	}
	if len(parts) == len(texts) {
		return openai.UserMessage(strings.Join(texts, "\n\n"))
	}
	return openai.UserMessage(parts)
}

// openAIThought is a Reasoning's Raw. Each server gets back the fields that it sent.
type openAIThought struct {
	// Field is the one that the reasoning's text came in.
	Field   string           `json:"field,omitempty"`
	Details []map[string]any `json:"details,omitempty"`
	// Calls holds each call's extra_content, where Gemini signs its reasoning.
	Calls map[int]any `json:"calls,omitempty"`
}

func openAIAssistant(m model.Message, q quirks) (*openai.ChatCompletionAssistantMessageParam, error) {
	message, extra := &openai.ChatCompletionAssistantMessageParam{}, map[string]any{}
	// Some chat templates fail on a message without content, so it is sent even if empty.
	message.Content.OfString = openai.String(m.Text)
	if q.has(paddedReasoning) {
		extra["reasoning_content"] = " "
	}
	var thought openAIThought
	for _, reasoning := range m.Reasoning {
		if err := json.Unmarshal(reasoning.Raw, &thought); err != nil {
			return nil, err
		}
		if len(thought.Details) > 0 {
			extra["reasoning_details"] = thought.Details
		} else if thought.Field != "" {
			extra[thought.Field] = reasoning.Text
		}
	}
	message.SetExtraFields(extra)
	for i, call := range m.Calls {
		param := &openai.ChatCompletionMessageFunctionToolCallParam{ID: call.ID}
		param.Function.Name, param.Function.Arguments = call.Name, call.Arguments
		signature := thought.Calls[i]
		if len(thought.Calls) == 0 && q.has(unsignedCalls) {
			// Gemini's documented stand-in, for a call that it did not write.
			signature = map[string]any{"google": map[string]any{"thought_signature": "skip_thought_signature_validator"}}
		}
		if signature != nil {
			param.SetExtraFields(map[string]any{"extra_content": signature})
		}
		message.ToolCalls = append(message.ToolCalls, openai.ChatCompletionMessageToolCallUnionParam{OfFunction: param})
	}
	return message, nil
}
