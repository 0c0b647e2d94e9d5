package provider

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"

	"example.com/gg/internal/model"
)

// openAIChunk is a stream's chunk or a whole completion, with the fields that compatible servers add.
type openAIChunk struct {
	Error   any
	Choices []struct {
		Delta        openAIDelta
		Message      *openAIDelta
		FinishReason string `json:"finish_reason"`
	}
	Usage *struct {
		Prompt     int64 `json:"prompt_tokens"`
		Completion int64 `json:"completion_tokens"`
		Details    struct {
			Read  int64 `json:"cached_tokens"`
			Write int64 `json:"cache_write_tokens"`
		} `json:"prompt_tokens_details"`
	}
}

type openAIDelta struct {
	Content, Refusal, Reasoning string
	ReasoningContent            string            `json:"reasoning_content"`
	ReasoningDetails            []map[string]any  `json:"reasoning_details"`
	ToolCalls                   []openAICallDelta `json:"tool_calls"`
}

type openAICallDelta struct {
	Index    *int
	ID       string
	Function struct {
		Name string
		// Arguments should be a string, but some servers send the object itself.
		Arguments json.RawMessage
	}
	ExtraContent json.RawMessage `json:"extra_content"`
}

type openAICall struct {
	index     *int
	id, name  string
	arguments []byte
}

// partCost is what a call or a block adds to a reply's size, so that there cannot be endless empty ones.
const partCost = 1 << 10

// openAIReply assembles a completion.
type openAIReply struct {
	*attempt
	text, reasoning, refusal []byte
	thought                  openAIThought
	calls                    []*openAICall
	usage                    model.Usage
	finish                   string
}

func (r *openAIReply) finished() bool { return r.finish != "" }

func (r *openAIReply) event(data []byte) (last bool, err error) {
	if string(data) == "[DONE]" {
		return true, nil
	}
	var chunk openAIChunk
	if json.Unmarshal(data, &chunk) != nil {
		return false, errMalformed
	}
	if chunk.Error != nil {
		return false, refusal(http.StatusOK, data)
	}
	if u := chunk.Usage; u != nil {
		fresh := max(u.Prompt-u.Details.Read-u.Details.Write, 0)
		r.usage = model.Usage{Input: fresh, CacheRead: u.Details.Read, CacheWrite: u.Details.Write, Output: u.Completion}
	}
	if len(chunk.Choices) == 0 {
		return false, nil
	}
	choice := chunk.Choices[0]
	if r.finish = cmp.Or(choice.FinishReason, r.finish); r.finish == "error" {
		return false, refusal(http.StatusOK, data)
	}
	whole := choice.Message != nil && r.received == 0
	if whole {
		choice.Delta = *choice.Message
		for i := range choice.Delta.ToolCalls {
			choice.Delta.ToolCalls[i].Index = &i
		}
	}
	return whole, r.add(choice.Delta)
}

func (r *openAIReply) add(delta openAIDelta) error {
	if delta.ReasoningContent != "" {
		r.thought.Field = "reasoning_content"
	} else if delta.Reasoning != "" {
		r.thought.Field = "reasoning"
	}
	err := cmp.Or(
		r.grow(&r.reasoning, cmp.Or(delta.ReasoningContent, delta.Reasoning), proseWindow),
		r.grow(&r.text, delta.Content, r.textWindow()),
		r.grow(&r.refusal, delta.Refusal, proseWindow),
	)
	for _, detail := range delta.ReasoningDetails {
		err = cmp.Or(err, r.addDetail(detail))
	}
	for _, call := range delta.ToolCalls {
		if err == nil {
			err = r.addCall(call)
		}
	}
	return err
}

// addDetail joins the pieces of OpenRouter's reasoning blocks, whose signatures hold only for the whole text.
func (r *openAIReply) addDetail(detail map[string]any) error {
	encoded, _ := json.Marshal(detail) // it was decoded from JSON
	kind, _ := detail["type"].(string)
	field := map[string]string{"reasoning.text": "text", "reasoning.summary": "summary"}[kind]
	if n := len(r.thought.Details); n > 0 && field != "" {
		previous := r.thought.Details[n-1]
		index, _ := detail["index"].(float64)
		previousIndex, _ := previous["index"].(float64)
		if previous["type"] == kind && index == previousIndex {
			before, _ := previous[field].(string)
			more, _ := detail[field].(string)
			for key, value := range detail {
				if value != nil && value != "" {
					previous[key] = value
				}
			}
			previous[field] = before + more
			return r.count(len(more))
		}
	}
	r.thought.Details = append(r.thought.Details, detail)
	return r.count(len(encoded))
}

func (r *openAIReply) addCall(delta openAICallDelta) error {
	at := r.continued(delta)
	if at < 0 {
		at, r.calls = len(r.calls), append(r.calls, &openAICall{index: delta.Index})
		if err := r.count(partCost); err != nil {
			return err
		}
	}
	call := r.calls[at]
	call.id, call.name = cmp.Or(call.id, delta.ID), cmp.Or(call.name, delta.Function.Name)
	if len(delta.ExtraContent) > 0 && string(delta.ExtraContent) != "null" {
		if r.thought.Calls == nil {
			r.thought.Calls = map[int]any{}
		}
		r.thought.Calls[at] = delta.ExtraContent
	}
	var piece string
	if json.Unmarshal(delta.Function.Arguments, &piece) != nil {
		piece = string(delta.Function.Arguments)
	}
	return r.grow(&call.arguments, piece, programWindow)
}

// continued finds the call that a delta adds to, or returns -1. Some servers send no index or no id, some give
// every call the same one, and some repeat the name in each delta.
func (r *openAIReply) continued(delta openAICallDelta) int {
	for at, call := range slices.Backward(r.calls) {
		if delta.Index != nil && call.index != nil && *delta.Index != *call.index {
			continue
		}
		named := delta.Function.Name != "" && call.name != ""
		if named && len(delta.Function.Arguments) > len(`null`) && json.Valid(call.arguments) {
			return -1
		}
		if (named || delta.Index == nil) && delta.ID != "" && call.id != "" && delta.ID != call.id {
			continue
		}
		if named && delta.ID == "" && delta.Index == nil && json.Valid(call.arguments) {
			return -1
		}
		return at
	}
	return -1
}

func (r *openAIReply) result(name string) (model.Reply, error) {
	if len(r.refusal) > 0 || r.finish == "content_filter" {
		return model.Reply{}, declined(cmp.Or(string(r.refusal), "a content filter stopped the reply"))
	}
	message := model.Message{Role: model.Assistant, Text: string(r.text)}
	for _, call := range r.calls {
		message.Calls = append(message.Calls, model.Call{ID: call.id, Name: call.name, Arguments: string(call.arguments)})
	}
	if raw, _ := json.Marshal(r.thought); string(raw) != "{}" { // its parts were decoded from JSON
		message.Reasoning = []model.Reasoning{{Model: name, Text: string(r.reasoning), Raw: raw}}
	}
	return model.Reply{Message: message, Usage: nonNegative(r.usage), CutOff: r.finish == "length"}, nil
}
