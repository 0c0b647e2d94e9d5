package modeltest

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"example.com/gg/internal/model"
)

type openAIMessage struct {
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

func decodeOpenAI(request *Request) error {
	var body struct {
		Model    string
		Messages []openAIMessage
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
		if err := request.addOpenAI(wire, i == 0); err != nil {
			return fmt.Errorf("message %d: %w", i, err)
		}
	}
	return nil
}

func (r *Request) addOpenAI(wire openAIMessage, first bool) error {
	if wire.Role == model.User && strings.HasPrefix(string(wire.Content), "[") {
		return r.addOpenAIParts(wire.Content)
	}
	message := model.Message{Role: wire.Role, CallID: wire.ToolCallID}
	if wire.Content != nil || wire.Role != model.Assistant {
		if err := json.Unmarshal(wire.Content, &message.Text); err != nil {
			return err
		}
	}
	if wire.Role == model.System && first {
		r.System = message.Text
		return nil
	}
	if wire.Role != model.User && wire.Role != model.Assistant && wire.Role != model.Receipt {
		return fmt.Errorf("the role %q is out of place", wire.Role)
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

func (r *Request) addOpenAIParts(content []byte) error {
	var parts []struct {
		Type, Text string
		ImageURL   struct{ URL string } `json:"image_url"`
	}
	if err := decodeStrictly(content, &parts); err != nil {
		return err
	}
	for i, part := range parts {
		if part.Type == "text" {
			r.Messages = append(r.Messages, model.Message{Role: model.User, Text: part.Text})
			continue
		}
		mediaType, encoded, _ := strings.Cut(strings.TrimPrefix(part.ImageURL.URL, "data:"), ";base64,")
		data, err := base64.StdEncoding.DecodeString(encoded)
		if err == nil {
			err = r.addImage(model.Image{MediaType: mediaType, Data: data}, i > 0 && parts[i-1].Type == "text")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func openAIEvents(step Step) (events []string) {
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
