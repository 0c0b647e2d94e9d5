package provider

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"

	"example.com/gg/internal/model"
)

// anthropicEvent is a stream's event, or with the type "message" a whole answer.
type anthropicEvent struct {
	Type         string
	Error        any
	Index        int
	Message      struct{ Usage anthropicUsage }
	ContentBlock anthropicBlock `json:"content_block"`
	Delta        anthropicBlock
	Usage        anthropicUsage
	Content      []anthropicBlock
	anthropicStop
}

// anthropicBlock is a content block or a delta.
type anthropicBlock struct {
	Type, ID, Name, Text, Thinking, Signature, Data string
	Input                                           json.RawMessage
	PartialJSON                                     string `json:"partial_json"`
	anthropicStop
}

type anthropicStop struct {
	StopReason  string                                 `json:"stop_reason"`
	StopDetails struct{ Category, Explanation string } `json:"stop_details"`
}

type anthropicUsage struct {
	Input      int64 `json:"input_tokens"`
	CacheRead  int64 `json:"cache_read_input_tokens"`
	CacheWrite int64 `json:"cache_creation_input_tokens"`
	Output     int64 `json:"output_tokens"`
}

// anthropicPart is a block, with its deltas so far.
type anthropicPart struct {
	anthropicBlock
	body []byte
}

// anthropicReply assembles a message.
type anthropicReply struct {
	*attempt
	parts []*anthropicPart
	at    map[int]*anthropicPart
	stop  anthropicStop
}

func (r *anthropicReply) finished() bool { return r.stop.StopReason != "" }

func (r *anthropicReply) event(data []byte) (last bool, err error) {
	var event anthropicEvent
	if json.Unmarshal(data, &event) != nil {
		return false, errMalformed
	}
	if event.Error != nil {
		return false, refusal(http.StatusOK, data)
	}
	switch event.Type {
	case "message_start":
		r.setUsage(event.Message.Usage)
	case "content_block_start":
		err = r.start(event.Index, event.ContentBlock)
	case "content_block_delta":
		if r.at[event.Index] == nil {
			return false, errMalformed
		}
		err = r.add(r.at[event.Index], event.Delta)
	case "message_delta":
		r.stop = cmp.Or(event.Delta.anthropicStop, r.stop)
		r.setUsage(event.Usage)
	case "message_stop":
		return true, nil
	case "message":
		r.stop = event.anthropicStop
		r.setUsage(event.Usage)
		for i, block := range event.Content {
			err = cmp.Or(err, r.start(i, block))
		}
		return true, err
	}
	return false, err
}

// setUsage takes running totals, in which a count that has not changed may be absent.
func (r *anthropicReply) setUsage(u anthropicUsage) {
	r.usage = model.Usage{
		Input: cmp.Or(u.Input, r.usage.Input), CacheRead: cmp.Or(u.CacheRead, r.usage.CacheRead),
		CacheWrite: cmp.Or(u.CacheWrite, r.usage.CacheWrite), Output: u.Output,
	}
}

func (r *anthropicReply) start(index int, block anthropicBlock) error {
	part := &anthropicPart{anthropicBlock: block}
	part.Signature = ""
	r.parts, r.at[index] = append(r.parts, part), part
	return cmp.Or(r.count(partCost+len(block.Input)+len(block.Data)), r.add(part, block))
}

func (r *anthropicReply) add(part *anthropicPart, delta anthropicBlock) error {
	part.Signature += delta.Signature
	return cmp.Or(
		r.count(len(delta.Signature)),
		r.grow(&part.body, delta.Text, model.TextBlock),
		r.grow(&part.body, delta.Thinking, model.ReasoningBlock),
		r.grow(&part.body, delta.PartialJSON, model.CallBlock),
	)
}

func (r *anthropicReply) result(name string) (model.Reply, error) {
	switch details := r.stop.StopDetails; r.stop.StopReason {
	case "refusal":
		why := cmp.Or(details.Explanation, "its stop reason is refusal")
		if details.Category != "" {
			why = strings.TrimSpace(why) + " (category: " + details.Category + ")"
		}
		return model.Reply{}, declined(why)
	case "model_context_window_exceeded":
		return model.Reply{}, windowFull()
	}
	var reply draft
	for _, part := range r.parts {
		switch body := string(part.body); part.Type {
		case "text":
			reply.addText(body, "")
		case "tool_use":
			reply.addCall(model.Call{ID: part.ID, Name: part.Name, Arguments: cmp.Or(body, string(part.Input))})
		case "thinking", "redacted_thinking":
			raw, _ := json.Marshal(anthropicThought{part.Signature, part.Data}) // strings always encode
			reply.addThought(model.Reasoning{Model: name, Text: body, Raw: raw, Prefix: r.prefix})
		}
	}
	return model.Reply{Message: reply.message(), CutOff: r.stop.StopReason == "max_tokens"}, nil
}
