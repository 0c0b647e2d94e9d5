package modeltest

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"example.com/gg/internal/model"
)

type anthropicBlock struct {
	Type, Text, Thinking, Signature, Data, ID, Name string
	Input                                           json.RawMessage
	ToolUseID                                       string `json:"tool_use_id"`
	IsError                                         bool   `json:"is_error"`
	Content                                         []anthropicBlock
	Source                                          struct {
		Type      string
		MediaType string `json:"media_type"`
		Data      []byte
	}
	CacheControl object `json:"cache_control"`
}

var anthropicID = regexp.MustCompile(`^[a-zA-Z0-9_-]+$`)

func sign(thinking string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(thinking))) }

// bind adds a block to what later thinking is bound to. Cache breakpoints are no part of that.
func (r *Request) bind(block anthropicBlock) {
	var input any
	_ = json.Unmarshal(block.Input, &input) // it is nil if there is none
	r.prefix = sign(r.prefix + encode([]any{block.Type, block.Text, block.Thinking, block.Name, input, block.ToolUseID, block.IsError, block.Source.Data}))
	for _, inner := range block.Content {
		r.bind(inner)
	}
}

func decodeAnthropic(request *Request) error {
	var body struct {
		Model     string
		MaxTokens int `json:"max_tokens"`
		System    []anthropicBlock
		Messages  []struct {
			Role    model.Role
			Content []anthropicBlock
		}
		Tools []struct {
			Name, Description   string
			InputSchema         object `json:"input_schema"`
			EagerInputStreaming bool   `json:"eager_input_streaming"`
		}
		ToolChoice struct{ Type, Name string } `json:"tool_choice"`
		Thinking   struct {
			Type, Display string
			BudgetTokens  int `json:"budget_tokens"`
		}
		OutputConfig struct{ Effort string } `json:"output_config"`
		Stream       bool
		Temperature  float64
	}
	err := decodeStrictly(request.Body, &body)
	budgeted := body.Thinking.Type == "enabled"
	switch {
	case err != nil:
		return err
	case !body.Stream || body.MaxTokens < 1 || request.Header.Get("Anthropic-Version") == "":
		return errors.New("it lacks stream, max_tokens or the version header")
	case body.ToolChoice.Type != "" && len(body.Tools) == 0:
		return errors.New("it has a tool_choice and no tools")
	case body.Thinking.Type != "" && (body.ToolChoice.Type == "any" || body.ToolChoice.Type == "tool"):
		return errors.New("it forces a call with thinking on")
	case budgeted && (body.Thinking.BudgetTokens < 1024 || body.Thinking.BudgetTokens >= body.MaxTokens):
		return errors.New("budget_tokens is out of range")
	case bytes.Count(request.Body, []byte(`"cache_control":{`)) > 4:
		return errors.New("it has more than four cache breakpoints")
	}
	request.Model = body.Model
	for _, block := range body.System {
		if block.Text == "" {
			return errors.New("a system block is empty")
		}
		request.System += block.Text
	}
	request.prefix = encode([]any{request.System, body.Tools})
	for _, tool := range body.Tools {
		if tool.InputSchema["type"] != "object" {
			return errors.New("a tool's schema is not of an object")
		}
		request.Tools = append(request.Tools, tool.Name)
	}
	for i, message := range body.Messages {
		switch {
		case len(message.Content) == 0:
			err = errors.New("it is empty")
		case message.Role == model.User:
			err = request.addAnthropicUser(message.Content)
		case message.Role == model.Assistant:
			err = request.addAnthropicAssistant(message.Content)
		default:
			err = fmt.Errorf("there is no role %q", message.Role)
		}
		if err != nil {
			return fmt.Errorf("message %d: %w", i, err)
		}
	}
	return nil
}

func (r *Request) addAnthropicUser(blocks []anthropicBlock) error {
	for _, block := range blocks {
		r.bind(block)
		next, content := model.Message{Role: model.User}, []anthropicBlock{block}
		if block.Type == "tool_result" {
			next, content = model.Message{Role: model.Receipt, CallID: block.ToolUseID, Failed: block.IsError}, block.Content
		}
		for _, part := range content {
			switch {
			case part.Type == "image" && !block.IsError:
				r.addImage(model.Image{MediaType: part.Source.MediaType, Data: part.Source.Data})
			case part.Type == "text" && part.Text != "":
				r.addText(&next, part.Text)
			default:
				return fmt.Errorf("a %q block is empty or out of place", part.Type)
			}
		}
	}
	return nil
}

func (r *Request) addAnthropicAssistant(blocks []anthropicBlock) error {
	message := model.Message{Role: model.Assistant}
	for _, block := range blocks {
		switch block.Type {
		case "text":
			if len(bytes.TrimSpace([]byte(block.Text))) == 0 {
				return errors.New("a text block is blank")
			}
			message.Text += block.Text
		case "tool_use":
			if !anthropicID.MatchString(block.ID) {
				return fmt.Errorf("the id %q does not match %s", block.ID, anthropicID)
			}
			message.Calls = append(message.Calls, model.Call{ID: block.ID, Name: block.Name, Arguments: string(block.Input)})
		case "thinking", "redacted_thinking":
			if block.CacheControl != nil || block.Data == "" && block.Signature != sign(r.prefix+block.Thinking) {
				return errors.New("a thinking block was changed or moved, or is bound to a different conversation")
			}
			message.Reasoning = append(message.Reasoning, model.Reasoning{Model: "anthropic/" + r.Model, Text: block.Thinking})
		default:
			return fmt.Errorf("an assistant cannot send a %q block", block.Type)
		}
		r.bind(block)
	}
	r.Messages = append(r.Messages, message)
	return nil
}

func anthropicEvents(step Step, request Request) (events []string) {
	event := func(name string, fields object) {
		fields["type"] = name
		events = append(events, "event: "+name+"\ndata: "+encode(fields)+"\n\n")
	}
	index := 0
	block := func(start object, deltaType, field, text string, last ...object) {
		event("content_block_start", object{"index": index, "content_block": start})
		var deltas []object
		for _, piece := range pieces(text) {
			deltas = append(deltas, object{"type": deltaType, field: piece})
		}
		for _, delta := range append(deltas, last...) {
			event("content_block_delta", object{"index": index, "delta": delta})
		}
		event("content_block_stop", object{"index": index})
		index++
	}
	event("message_start", object{"message": object{
		"id": "msg_1", "type": "message", "role": "assistant", "content": []object{}, "stop_reason": nil,
		"usage": object{
			"input_tokens": step.Usage.Input, "output_tokens": 1,
			"cache_read_input_tokens": step.Usage.CacheRead, "cache_creation_input_tokens": step.Usage.CacheWrite,
		},
	}})
	event("ping", object{})
	stop := "end_turn"
	for _, b := range step.blocks() {
		switch {
		case b.thought:
			block(object{"type": "thinking", "thinking": "", "signature": ""}, "thinking_delta", "thinking", b.text,
				object{"type": "signature_delta", "signature": sign(request.prefix + b.text)})
			request.bind(anthropicBlock{Type: "thinking", Thinking: b.text})
		case b.call == nil:
			block(object{"type": "text", "text": ""}, "text_delta", "text", b.text)
			request.bind(anthropicBlock{Type: "text", Text: b.text})
		default:
			stop = "tool_use"
			block(object{"type": "tool_use", "id": b.call.ID, "name": b.call.Name, "input": object{}}, "input_json_delta", "partial_json", b.text)
			request.bind(anthropicBlock{Type: "tool_use", Name: b.call.Name, Input: []byte(b.text)})
		}
	}
	if step.CutOff {
		stop = "max_tokens"
	}
	event("message_delta", object{"delta": object{"stop_reason": stop}, "usage": object{"input_tokens": nil, "output_tokens": step.Usage.Output}})
	event("message_stop", object{})
	return events
}
