package modeltest

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"example.com/gg/internal/model"
)

type responsesItem struct {
	Type, ID, Name, Arguments, Phase string
	Role                             model.Role
	CallID                           string `json:"call_id"`
	Encrypted                        string `json:"encrypted_content"`
	Summary                          *[]struct{ Type, Text string }
	Content, Output                  json.RawMessage
}

func decodeResponses(request *Request) error {
	var body struct {
		Model, Instructions string
		Input               []responsesItem
		Tools               []struct {
			Type, Name, Description string
			Parameters              object
			Strict                  *bool
		}
		ToolChoice      string `json:"tool_choice"`
		Stream          bool
		Store           *bool
		Include         []string
		Reasoning       struct{ Effort, Summary string }
		MaxOutputTokens int    `json:"max_output_tokens"`
		PromptCacheKey  string `json:"prompt_cache_key"`
		Temperature     float64
	}
	switch err := decodeStrictly(request.Body, &body); {
	case err != nil:
		return err
	case !body.Stream || body.Store == nil || *body.Store:
		return errors.New("it asks for no stream, or lets the response be stored")
	case body.ToolChoice != "" && len(body.Tools) == 0:
		return errors.New("it has a tool_choice and no tools")
	case len(body.PromptCacheKey) > 64:
		return errors.New("prompt_cache_key is too long")
	}
	request.Model, request.System = body.Model, body.Instructions
	for _, tool := range body.Tools {
		if tool.Type != "function" || tool.Parameters["type"] != "object" || tool.Strict == nil || *tool.Strict {
			return errors.New("a tool is not a function of an object, or is strict")
		}
		request.Tools = append(request.Tools, tool.Name)
	}
	for i, item := range body.Input {
		if item.Type == "reasoning" && (i+1 == len(body.Input) || body.Input[i+1].Role == model.User || body.Input[i+1].Output != nil) {
			return fmt.Errorf("item %d is reasoning without its required following item", i)
		}
		if err := request.addResponsesItem(item); err != nil {
			return fmt.Errorf("item %d: %w", i, err)
		}
	}
	return nil
}

func (r *Request) addResponsesItem(item responsesItem) error {
	switch {
	case item.Type == "function_call_output":
		return r.addContent(model.Message{Role: model.Receipt, CallID: item.CallID}, item.Output)
	case item.Type == "message" && item.Role == model.User:
		return r.addContent(model.Message{Role: model.User}, item.Content)
	}
	if n := len(r.Messages); n == 0 || r.Messages[n-1].Role != model.Assistant {
		r.Messages = append(r.Messages, model.Message{Role: model.Assistant})
	}
	reply := &r.Messages[len(r.Messages)-1]
	switch item.Type {
	case "message":
		var text string
		err := json.Unmarshal(item.Content, &text)
		reply.Text += text
		return err
	case "function_call":
		reply.Calls = append(reply.Calls, model.Call{ID: item.CallID, Name: item.Name, Arguments: item.Arguments})
	case "reasoning":
		if item.Summary == nil || len(*item.Summary) != 1 || item.Encrypted != sign((*item.Summary)[0].Text) || !strings.HasPrefix(item.ID, "rs_") {
			return errors.New("the reasoning is not stored, and has not come back whole with its encrypted content")
		}
		reply.Reasoning = append(reply.Reasoning, model.Reasoning{Model: "openai/" + r.Model, Text: (*item.Summary)[0].Text})
	default:
		return fmt.Errorf("there is no item of the type %q", item.Type)
	}
	return nil
}

func responsesEvents(step Step, _ Request) (events []string) {
	event := func(name string, fields object) {
		fields["type"], fields["sequence_number"] = "response."+name, len(events)
		events = append(events, "event: response."+name+"\ndata: "+encode(fields)+"\n\n")
	}
	event("created", object{"response": object{"object": "response", "status": "in_progress", "error": nil}})
	output := []object{}
	for i, b := range step.blocks() {
		item, delta := object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": b.text}}}, "output_text"
		if b.thought {
			summary := []object{{"type": "summary_text", "text": b.text}}
			item, delta = object{"type": "reasoning", "id": fmt.Sprint("rs_", i), "summary": summary, "encrypted_content": sign(b.text)}, "reasoning_summary_text"
		} else if b.call != nil {
			item, delta = object{"type": "function_call", "call_id": b.call.ID, "name": b.call.Name, "arguments": b.text}, "function_call_arguments"
		}
		event("output_item.added", object{"output_index": i, "item": object{"type": item["type"]}})
		for _, piece := range pieces(b.text) {
			event(delta+".delta", object{"output_index": i, "delta": piece})
		}
		event(delta+".done", object{"output_index": i})
		event("output_item.done", object{"output_index": i, "item": item})
		output = append(output, item)
	}
	response := object{"object": "response", "status": "completed", "error": nil, "output": output, "usage": object{
		"input_tokens": step.Usage.Prompt(), "output_tokens": step.Usage.Output, "total_tokens": step.Usage.Prompt() + step.Usage.Output,
		"input_tokens_details": object{"cached_tokens": step.Usage.CacheRead, "cache_write_tokens": step.Usage.CacheWrite},
	}}
	if step.CutOff {
		response["status"], response["incomplete_details"] = "incomplete", object{"reason": "max_output_tokens"}
	}
	event(response["status"].(string), object{"response": response})
	return events
}
