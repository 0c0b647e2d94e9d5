package provider

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"

	"example.com/gg/internal/model"
)

// responsesEvent is a stream's event, or with the object "response" a whole answer.
type responsesEvent struct {
	Type     string
	Index    int `json:"output_index"`
	Delta    any
	Item     responsesItem
	Response responsesAnswer
	responsesAnswer
}

type responsesAnswer struct {
	Object, Status string
	Error          any
	Output         []responsesItem
	Incomplete     struct{ Reason string } `json:"incomplete_details"`
	Usage          *struct {
		Input     int64            `json:"input_tokens"`
		Output    int64            `json:"output_tokens"`
		Total     int64            `json:"total_tokens"`
		Cache     cacheDetails     `json:"input_tokens_details"`
		Reasoning reasoningDetails `json:"output_tokens_details"`
	}
}

type responsesItem struct {
	Type, ID, Name, Arguments, Phase string
	CallID                           string `json:"call_id"`
	Encrypted                        string `json:"encrypted_content"`
	Content, Summary                 []struct{ Text, Refusal string }
}

// responsesReply assembles a response from its finished items. The deltas before each only show how it is going.
type responsesReply struct {
	*attempt
	items []responsesItem
	// growing is the item under way, which is watched for a loop.
	growing []byte
	status  string
	reason  string
}

func (r *responsesReply) finished() bool { return r.status != "" }

func (r *responsesReply) event(data []byte) (last bool, err error) {
	if string(data) == "[DONE]" {
		return r.finished(), nil
	}
	var event responsesEvent
	if json.Unmarshal(data, &event) != nil {
		return false, errMalformed
	}
	delta, _ := event.Delta.(string)
	switch kind := strings.TrimPrefix(event.Type, "response."); {
	case event.Object == "response":
		return true, r.end(event.responsesAnswer, "completed")
	case kind == "error" || event.Error != nil:
		return false, refusal(http.StatusOK, data)
	case kind == "completed" || kind == "incomplete" || kind == "failed":
		return true, r.end(event.Response, kind)
	case kind == "output_item.done":
		r.items, r.growing = append(r.items, event.Item), nil
		return false, r.count(partCost + len(event.Item.Encrypted))
	case kind == "function_call_arguments.delta":
		return false, r.grow(&r.growing, delta, model.CallBlock)
	case kind == "output_text.delta":
		return false, r.grow(&r.growing, delta, model.TextBlock)
	}
	return false, r.grow(&r.growing, delta, model.ReasoningBlock)
}

func (r *responsesReply) end(answer responsesAnswer, status string) error {
	r.status, r.reason = cmp.Or(answer.Status, status), answer.Incomplete.Reason
	if u := answer.Usage; u != nil {
		r.usage = openAIUsage{u.Input, u.Output, u.Total, u.Reasoning.Reasoning, u.Cache}.usage()
	}
	if len(answer.Output) > len(r.items) {
		r.items = answer.Output
	}
	if answer.Error != nil || r.status == "failed" {
		body, _ := json.Marshal(map[string]any{"error": answer.Error}) // it was decoded from JSON
		return refusal(http.StatusOK, body)
	}
	return nil
}

func (r *responsesReply) result(name string) (model.Reply, error) {
	var reply draft
	var refused string
	for _, item := range r.items {
		var content, summary []string
		for _, piece := range item.Content {
			content, refused = append(content, piece.Text), refused+piece.Refusal
		}
		for _, piece := range item.Summary {
			summary = append(summary, piece.Text)
		}
		switch item.Type {
		case "message":
			reply.addText(strings.Join(content, ""), item.Phase)
		case "function_call":
			reply.addCall(model.Call{ID: item.CallID, Name: item.Name, Arguments: item.Arguments})
		case "reasoning":
			raw, _ := json.Marshal(responsesThought{item.ID, item.Encrypted, summary, content}) // strings always encode
			reply.addThought(model.Reasoning{Model: name, Text: cmp.Or(strings.Join(content, ""), strings.Join(summary, "\n\n")), Raw: raw})
		}
	}
	if refused != "" || r.reason == "content_filter" {
		return model.Reply{}, declined(cmp.Or(refused, filtered))
	}
	return model.Reply{Message: reply.message(), CutOff: r.status == "incomplete"}, nil
}
