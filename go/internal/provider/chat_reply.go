package provider

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"

	"example.com/gg/internal/model"
)

// chatChunk is a stream's chunk or a whole completion, with the fields that compatible servers add.
type chatChunk struct {
	Error   any
	Choices []struct {
		Delta        chatDelta
		Message      *chatDelta
		FinishReason string `json:"finish_reason"`
	}
	Usage *struct {
		Prompt     int64            `json:"prompt_tokens"`
		Completion int64            `json:"completion_tokens"`
		Total      int64            `json:"total_tokens"`
		Cache      cacheDetails     `json:"prompt_tokens_details"`
		Reasoning  reasoningDetails `json:"completion_tokens_details"`
	}
}

type chatDelta struct {
	Content            chatContents
	Refusal, Reasoning string
	ReasoningContent   string           `json:"reasoning_content"`
	ReasoningDetails   []map[string]any `json:"reasoning_details"`
	ToolCalls          []chatCallDelta  `json:"tool_calls"`
}

// chatContents is a string, or Mistral's list of text and thinking.
type chatContents []chatContent

type chatContent struct {
	Type     string       `json:"type"`
	Text     string       `json:"text,omitempty"`
	Thinking chatContents `json:"thinking,omitempty"`
}

func (c *chatContents) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[]chatContent)(c))
	}
	*c = chatContents{{}}
	return json.Unmarshal(data, &(*c)[0].Text)
}

func (c chatContents) read() (text, thinking string) {
	for _, content := range c {
		thought, _ := content.Thinking.read()
		text, thinking = text+content.Text, thinking+thought
	}
	return text, thinking
}

type chatCallDelta struct {
	Index    *int
	ID       string
	Function struct {
		Name string
		// Arguments should be a string, but some servers send the object itself.
		Arguments json.RawMessage
	}
	ExtraContent json.RawMessage `json:"extra_content"`
}

type chatCall struct {
	index     *int
	id, name  string
	arguments []byte
}

// partCost is what a call or a block adds to a reply's size, so that there cannot be endless empty ones.
const partCost = 1 << 10

// chatReply assembles a completion.
type chatReply struct {
	*attempt
	text, reasoning, refusal []byte
	thought                  chatThought
	calls                    []*chatCall
	finish                   string
}

func (r *chatReply) finished() bool { return r.finish != "" }

func (r *chatReply) event(data []byte) (last bool, err error) {
	if string(data) == "[DONE]" {
		return true, nil
	}
	var chunk chatChunk
	if json.Unmarshal(data, &chunk) != nil {
		return false, errMalformed
	}
	if chunk.Error != nil {
		return false, refusal(http.StatusOK, data)
	}
	if u := chunk.Usage; u != nil {
		r.usage = openAIUsage{u.Prompt, u.Completion, u.Total, u.Reasoning.Reasoning, u.Cache}.usage()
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

func (r *chatReply) add(delta chatDelta) error {
	text, thinking := delta.Content.read()
	if thinking != "" {
		r.thought.Field = "content"
	} else if delta.ReasoningContent != "" {
		r.thought.Field = "reasoning_content"
	} else if delta.Reasoning != "" {
		r.thought.Field = "reasoning"
	}
	err := cmp.Or(
		r.grow(&r.reasoning, cmp.Or(thinking, delta.ReasoningContent, delta.Reasoning), model.ReasoningBlock),
		r.grow(&r.text, text, model.TextBlock),
		r.grow(&r.refusal, delta.Refusal, model.TextBlock),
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
func (r *chatReply) addDetail(detail map[string]any) error {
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

func (r *chatReply) addCall(delta chatCallDelta) error {
	at := r.continued(delta)
	if at < 0 {
		at, r.calls = len(r.calls), append(r.calls, &chatCall{index: delta.Index})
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
	return r.grow(&call.arguments, piece, model.CallBlock)
}

// continued finds the call that a delta adds to, or returns -1. Some servers send no index or no id, some give
// every call the same one, and some repeat the name in each delta.
func (r *chatReply) continued(delta chatCallDelta) int {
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

func (r *chatReply) result(name string) (model.Reply, error) {
	if len(r.refusal) > 0 || r.finish == "content_filter" {
		return model.Reply{}, declined(cmp.Or(string(r.refusal), filtered))
	}
	if r.finish == "model_context_window_exceeded" || r.finish == "model_length" { // z.ai and Mistral
		return model.Reply{}, windowFull()
	}
	message := model.Message{Role: model.Assistant, Text: string(r.text)}
	for _, call := range r.calls {
		message.Calls = append(message.Calls, model.Call{ID: call.id, Name: call.name, Arguments: string(call.arguments)})
	}
	if raw, _ := json.Marshal(r.thought); string(raw) != "{}" { // its parts were decoded from JSON
		message.Reasoning = []model.Reasoning{{Model: name, Text: string(r.reasoning), Raw: raw, Prefix: r.prefix}}
	}
	return model.Reply{Message: message, CutOff: r.finish == "length"}, nil
}
