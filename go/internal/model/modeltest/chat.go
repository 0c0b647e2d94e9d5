package modeltest

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"example.com/gg/internal/model"
)

type chatMessage struct {
	Role      model.Role
	Content   json.RawMessage
	ToolCalls []struct {
		ID, Type     string
		Function     struct{ Name, Arguments string }
		ExtraContent any `json:"extra_content"`
	} `json:"tool_calls"`
	ToolCallID       string `json:"tool_call_id"`
	Reasoning        string
	ReasoningContent string `json:"reasoning_content"`
	ReasoningDetails []any  `json:"reasoning_details"`
}

func decodeChat(request *Request) error {
	var body struct {
		Model    string
		Messages []chatMessage
		Tools    []struct {
			Type     string
			Function struct {
				Name, Description string
				Parameters        object
			}
		}
		ToolChoice          any `json:"tool_choice"`
		Stream              bool
		StreamOptions       object `json:"stream_options"`
		MaxTokens           int    `json:"max_tokens"`
		MaxCompletionTokens int    `json:"max_completion_tokens"`
		ReasoningEffort     string `json:"reasoning_effort"`
		Temperature         float64
		Seed                int64
	}
	switch err := decodeStrictly(request.Body, &body); {
	case err != nil:
		return err
	case !body.Stream:
		return errors.New("it asks for no stream")
	case body.ToolChoice != nil && len(body.Tools) == 0:
		return errors.New("it has a tool_choice and no tools")
	case body.MaxTokens != 0 && body.MaxCompletionTokens != 0:
		return errors.New("it has two output caps")
	}
	request.Model = body.Model
	for _, tool := range body.Tools {
		if tool.Type != "function" || tool.Function.Parameters["type"] != "object" {
			return errors.New("a tool is not a function of an object")
		}
		request.Tools = append(request.Tools, tool.Function.Name)
	}
	for i, wire := range body.Messages {
		// Mistral refuses the first, and many chat templates the second.
		if i > 0 && wire.Role == model.User && (body.Messages[i-1].Role == model.Receipt || body.Messages[i-1].Role == model.User) {
			return fmt.Errorf("message %d has the role user after the role %s", i, body.Messages[i-1].Role)
		}
		if err := request.addChat(wire, i == 0); err != nil {
			return fmt.Errorf("message %d: %w", i, err)
		}
	}
	return nil
}

func (r *Request) addChat(wire chatMessage, first bool) error {
	message := model.Message{Role: wire.Role, CallID: wire.ToolCallID}
	switch {
	case wire.Role == model.Receipt && strings.Contains(string(wire.Content), `"image_url":{`):
		return errors.New("a tool's message has an image")
	case wire.Role == model.User || wire.Role == model.Receipt:
		return r.addContent(message, wire.Content)
	case wire.Role != model.Assistant && (wire.Role != model.System || !first):
		return fmt.Errorf("the role %q is out of place", wire.Role)
	}
	parts, err := contentParts(wire.Content)
	if err != nil {
		return err
	}
	for _, part := range parts {
		if message.Text += part.Text; len(part.Thinking) > 0 {
			wire.Reasoning += part.Thinking[0].Text
		}
	}
	if wire.Role == model.System {
		r.System = message.Text
		return nil
	}
	if message.Text == "I have the result." {
		return nil // gg's own, to keep a user's message from following a result
	}
	if wire.ToolCalls != nil && len(wire.ToolCalls) == 0 {
		return errors.New("tool_calls is empty")
	}
	for _, call := range wire.ToolCalls {
		if call.Type != "function" {
			return errors.New("a call is not of the type function")
		}
		message.Calls = append(message.Calls, model.Call{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments})
	}
	if thought := wire.ReasoningContent + wire.Reasoning; thought != "" {
		message.Reasoning = []model.Reasoning{{Model: "openai/" + r.Model, Text: thought}}
	}
	r.Messages = append(r.Messages, message)
	return nil
}

func chatEvents(step Step, _ Request) (events []string) {
	chunk := func(fields object) {
		fields["id"], fields["object"] = "chatcmpl-1", "chat.completion.chunk"
		events = append(events, "data: "+encode(fields)+"\n\n")
	}
	delta := func(fields object, finish any) {
		chunk(object{"choices": []object{{"index": 0, "delta": fields, "finish_reason": finish}}})
	}
	delta(object{"role": "assistant", "content": nil}, nil)
	for _, piece := range pieces(step.Reasoning) {
		delta(object{"reasoning_content": piece}, nil)
	}
	for _, piece := range pieces(step.Text) {
		delta(object{"content": piece}, nil)
	}
	finish := "stop"
	for i, call := range step.Calls {
		finish = "tool_calls"
		start := object{"index": i, "id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": ""}}
		delta(object{"tool_calls": []object{start}}, nil)
		for _, piece := range pieces(call.Arguments) {
			delta(object{"tool_calls": []object{{"index": i, "function": object{"arguments": piece}}}}, nil)
		}
	}
	if step.CutOff {
		finish = "length"
	}
	delta(object{}, finish)
	chunk(object{"choices": []object{}, "usage": object{
		"prompt_tokens": step.Usage.Prompt(), "completion_tokens": step.Usage.Output,
		"prompt_tokens_details": object{"cached_tokens": step.Usage.CacheRead, "cache_write_tokens": step.Usage.CacheWrite},
	}})
	return append(events, "data: [DONE]\n\n")
}
