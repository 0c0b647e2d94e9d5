package provider

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/openai/openai-go/v3"

	"example.com/gg/internal/model"
)

var chatConcessions = []concession{
	{unforced, "forced calls", forcedCall},
	{otherCapField, "", wording(`(unsupported|unrecognized|unknown).{0,40}max_(completion_)?tokens`, `max_(completion_)?tokens.{0,40}not (supported|permitted)`)},
	{noStreamOptions, "asking for token counts", wording(`stream_options`)},
	{noCacheMarks, "prompt caching", wording(`cache_control`)},
	{paddedReasoning, "", wording(`reasoning_content.{0,60}(missing|must be passed)`, `missing.{0,20}reasoning_content`)},
	{unsignedCalls, "", wording(`missing.{0,20}thought_signature`)},
	{staleReasoning, "earlier reasoning", refusedThinking},
	{noReasoningBack, "earlier reasoning", wording(`reasoning_(content|details)`, `messages.{0,80}reasoning`)},
}

// bridge stands between a call's result and a user's message, since some servers refuse the one straight after the other.
const bridge = "I have the result."

func (o *openAI) chatParams(a *attempt) (openai.ChatCompletionNewParams, error) {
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
	switch {
	case o.MaxOutputTokens == 0:
	case o.atOpenAI() != a.has(otherCapField):
		params.MaxCompletionTokens = openai.Int(int64(o.MaxOutputTokens))
	default:
		params.MaxTokens = openai.Int(int64(o.MaxOutputTokens))
	}
	for _, tool := range a.Tools {
		schema, err := schemaOf(tool)
		if err != nil {
			return params, err
		}
		function := openai.FunctionDefinitionParam{Name: tool.Name, Description: openai.String(tool.Description), Parameters: schema}
		params.Tools = append(params.Tools, openai.ChatCompletionFunctionTool(function))
	}
	if choice := a.toolChoice(o.ForceCall); choice != "" {
		params.ToolChoice.OfAuto = openai.String(choice)
	}

	conversation := a.conversation(o.Name, func(raw []byte) bool { return bytes.Contains(raw, []byte(`"format":"anthropic-claude`)) })
	messages, marks := chatRoles(conversation), map[int]bool{}
	// A gateway such as OpenRouter caches for Claude only where it is asked to.
	caches := strings.Contains(strings.ToLower(o.id), "claude") && !a.has(noCacheMarks)
	if caches {
		marks = breakpoints(messages)
	}
	if a.System != "" && caches {
		params.Messages = append(params.Messages, openai.SystemMessage(cached(a.System)))
	} else if a.System != "" {
		params.Messages = append(params.Messages, openai.SystemMessage(a.System))
	}
	for i, m := range messages {
		wire, err := chatMessage(m, marks[i], a.quirks)
		if err != nil {
			return params, err
		}
		params.Messages = append(params.Messages, wire)
	}
	return params, nil
}

// chatRoles moves the images out of results, where this API has no place for them, and bridges each user's message that follows one.
func chatRoles(conversation []message) (messages []message) {
	var moved []part
	for i, m := range conversation {
		if m.role == model.User && len(moved) > 0 {
			m.parts, moved = append(moved, m.parts...), nil
		}
		if m.role == model.User && i > 0 && conversation[i-1].role == model.Receipt {
			messages = append(messages, message{role: model.Assistant, parts: []part{{text: bridge}}})
		}
		if messages = append(messages, m); m.role != model.Receipt {
			continue
		}
		if _, images := split(m.parts); len(moved) == 0 && len(images) > 0 {
			moved = slices.Concat([]part{{text: "The images of that result, in order:"}}, images)
		} else {
			moved = append(moved, images...)
		}
		if len(moved) > 0 && (i+1 == len(conversation) || conversation[i+1].role == model.Assistant) {
			messages = append(messages, message{role: model.Assistant, parts: []part{{text: bridge}}}, message{role: model.User, parts: moved})
			moved = nil
		}
	}
	return messages
}

var ephemeral = map[string]any{"cache_control": map[string]string{"type": "ephemeral"}}

func cached(text string) []openai.ChatCompletionContentPartTextParam {
	content := openai.ChatCompletionContentPartTextParam{Text: text}
	content.SetExtraFields(ephemeral)
	return []openai.ChatCompletionContentPartTextParam{content}
}

// chatMessage is a plain string where it can be, which every server takes.
func chatMessage(m message, marked bool, q quirks) (openai.ChatCompletionMessageParamUnion, error) {
	if m.role == model.Assistant {
		assistant, err := chatAssistant(m, q)
		return openai.ChatCompletionMessageParamUnion{OfAssistant: assistant}, err
	}
	text, images := split(m.parts)
	switch {
	case m.role == model.Receipt && marked:
		return openai.ToolMessage(cached(text), m.callID), nil
	case m.role == model.Receipt:
		return openai.ToolMessage(text, m.callID), nil
	case len(images) == 0 && marked:
		return openai.UserMessage([]openai.ChatCompletionContentPartUnionParam{{OfText: &cached(text)[0]}}), nil
	case len(images) == 0:
		return openai.UserMessage(text), nil
	}
	var parts []openai.ChatCompletionContentPartUnionParam
	var lastText *openai.ChatCompletionContentPartTextParam
	for _, p := range m.parts {
		if p.image != nil {
			parts = append(parts, openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: dataURL(p.image)}))
		} else {
			parts = append(parts, openai.TextContentPart(p.text))
			lastText = parts[len(parts)-1].OfText
		}
	}
	if marked && lastText != nil {
		lastText.SetExtraFields(ephemeral)
	}
	return openai.UserMessage(parts), nil
}

// chatThought is a Reasoning's Raw. Each server gets back the fields that it sent.
type chatThought struct {
	// Field is the one that the reasoning's text came in.
	Field   string           `json:"field,omitempty"`
	Details []map[string]any `json:"details,omitempty"`
	// Calls holds each call's extra_content, where Gemini signs its reasoning.
	Calls map[int]any `json:"calls,omitempty"`
}

func chatAssistant(m message, q quirks) (*openai.ChatCompletionAssistantMessageParam, error) {
	var thought chatThought
	var text, reasoning string
	var calls []*model.Call
	for _, p := range m.parts {
		if text += p.text; p.call != nil {
			calls = append(calls, p.call)
		} else if p.thought != nil {
			if err := json.Unmarshal(p.thought.Raw, &thought); err != nil {
				return nil, err
			}
			reasoning += p.thought.Text
		}
	}
	message, extra := &openai.ChatCompletionAssistantMessageParam{}, map[string]any{}
	// Some chat templates fail on a message without content, so it is sent even if empty.
	message.Content.OfString = openai.String(text)
	if q.has(paddedReasoning) {
		extra["reasoning_content"] = " "
	}
	switch {
	case len(thought.Details) > 0:
		extra["reasoning_details"] = thought.Details
	case thought.Field == "content":
		chunks := []chatContent{{Type: "thinking", Thinking: []chatContent{{Type: "text", Text: reasoning}}}}
		if text != "" {
			chunks = append(chunks, chatContent{Type: "text", Text: text})
		}
		extra["content"] = chunks
	case thought.Field != "":
		extra[thought.Field] = reasoning
	}
	message.SetExtraFields(extra)
	for i, call := range calls {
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
