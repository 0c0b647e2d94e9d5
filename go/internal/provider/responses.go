package provider

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"
	"github.com/openai/openai-go/v3/shared"

	"example.com/gg/internal/model"
)

var responsesConcessions = []concession{
	{unforced, "forced calls", forcedCall},
	{noSummaries, "summaries of reasoning", wording(`reasoning[. ]summar`)},
	{staleReasoning, "earlier reasoning", wording(`encrypted.content.{0,120}could not be`, `invalid_encrypted_content`, `'rs_\w+'`)},
	{noReasoningBack, "earlier reasoning", wording(`encrypted.content`, `'include'`)},
	{noCacheMarks, "the cache key", wording(`prompt_cache_key`)},
}

func (o *openAI) responsesParams(a *attempt) (responses.ResponseNewParams, error) {
	params := responses.ResponseNewParams{Model: o.id, Store: openai.Bool(false)}
	if a.System != "" {
		params.Instructions = openai.String(a.System)
	}
	if o.Temperature != nil {
		params.Temperature = openai.Float(*o.Temperature)
	}
	if o.MaxOutputTokens > 0 {
		params.MaxOutputTokens = openai.Int(int64(o.MaxOutputTokens))
	}
	params.Reasoning.Effort = shared.ReasoningEffort(o.ReasoningEffort)
	if (o.facts.Reasons || o.ReasoningEffort != "") && o.ReasoningEffort != "none" && !a.has(noSummaries) {
		params.Reasoning.Summary = shared.ReasoningSummaryAuto
	}
	if (o.facts.Reasons || !o.listed) && !a.has(noReasoningBack) {
		params.Include = []responses.ResponseIncludable{responses.ResponseIncludableReasoningEncryptedContent}
	}
	if len(a.Messages) > 0 && !a.has(noCacheMarks) {
		// Requests with one key go to one cache, and all of an agent's start alike.
		params.PromptCacheKey = openai.String(fmt.Sprintf("%.16x", sha256.Sum256([]byte(a.System+a.Messages[0].Text))))
	}
	for _, tool := range a.Tools {
		schema, err := schemaOf(tool)
		if err != nil {
			return params, err
		}
		// This API is strict by default, which makes every optional argument a required one.
		function := &responses.FunctionToolParam{Name: tool.Name, Description: openai.String(tool.Description), Parameters: schema, Strict: openai.Bool(false)}
		params.Tools = append(params.Tools, responses.ToolUnionParam{OfFunction: function})
	}
	if choice := a.toolChoice(o.ForceCall); choice != "" {
		params.ToolChoice.OfToolChoiceMode = openai.Opt(responses.ToolChoiceOptions(choice))
	}
	for _, m := range a.conversation(o.Name, neverBound) {
		params.Input.OfInputItemList = append(params.Input.OfInputItemList, responsesItems(m)...)
	}
	return params, nil
}

func responsesItems(m message) (items []responses.ResponseInputItemUnionParam) {
	switch m.role {
	case model.User:
		return append(items, responsesUser(m.parts))
	case model.Receipt:
		return append(items, responsesOutput(m))
	}
	var waiting []responses.ResponseInputItemUnionParam
	for _, p := range m.parts {
		switch {
		case p.thought != nil:
			// The API refuses reasoning that nothing follows.
			if item := responsesReasoning(p.thought.Raw); item != nil {
				waiting = append(waiting, responses.ResponseInputItemUnionParam{OfReasoning: item})
			}
			continue
		case p.call != nil:
			waiting = append(waiting, responses.ResponseInputItemParamOfFunctionCall(p.call.Arguments, p.call.ID, p.call.Name))
		default:
			text := responses.ResponseInputItemParamOfMessage(p.text, responses.EasyInputMessageRoleAssistant)
			text.OfMessage.Type, text.OfMessage.Phase = responses.EasyInputMessageTypeMessage, responses.EasyInputMessagePhase(p.phase)
			waiting = append(waiting, text)
		}
		items, waiting = append(items, waiting...), nil
	}
	return items
}

func responsesUser(parts []part) responses.ResponseInputItemUnionParam {
	var content responses.ResponseInputMessageContentListParam
	for _, p := range parts {
		if p.image == nil {
			content = append(content, responses.ResponseInputContentParamOfInputText(p.text))
			continue
		}
		image := &responses.ResponseInputImageParam{ImageURL: openai.String(dataURL(p.image)), Detail: responses.ResponseInputImageDetailAuto}
		content = append(content, responses.ResponseInputContentUnionParam{OfInputImage: image})
	}
	item := responses.ResponseInputItemParamOfMessage(content, responses.EasyInputMessageRoleUser)
	item.OfMessage.Type = responses.EasyInputMessageTypeMessage
	return item
}

// responsesOutput is a plain string unless it has an image, since some servers take nothing else.
func responsesOutput(m message) responses.ResponseInputItemUnionParam {
	output := &responses.ResponseInputItemFunctionCallOutputParam{CallID: openai.String(m.callID)}
	if text, images := split(m.parts); len(images) == 0 {
		output.Output.OfString = openai.String(text)
		return responses.ResponseInputItemUnionParam{OfFunctionCallOutput: output}
	}
	for _, p := range m.parts {
		item := responses.ResponseFunctionCallOutputItemUnionParam{OfInputText: &responses.ResponseInputTextContentParam{Text: p.text}}
		if p.image != nil {
			item.OfInputText, item.OfInputImage = nil, &responses.ResponseInputImageContentParam{ImageURL: openai.String(dataURL(p.image))}
		}
		output.Output.OfResponseFunctionCallOutputItemArray = append(output.Output.OfResponseFunctionCallOutputItemArray, item)
	}
	return responses.ResponseInputItemUnionParam{OfFunctionCallOutput: output}
}

// responsesThought is a Reasoning's Raw.
type responsesThought struct {
	ID        string   `json:"id,omitempty"`
	Encrypted string   `json:"encrypted,omitempty"`
	Summary   []string `json:"summary,omitempty"`
	Content   []string `json:"content,omitempty"`
}

// responsesReasoning is nil for a thought from the other API, or one that is only an id: the server has stored nothing.
func responsesReasoning(raw json.RawMessage) *responses.ResponseReasoningItemParam {
	var thought responsesThought
	if json.Unmarshal(raw, &thought) != nil || thought.Encrypted == "" && len(thought.Content) == 0 {
		return nil
	}
	item := &responses.ResponseReasoningItemParam{ID: thought.ID, Summary: []responses.ResponseReasoningItemSummaryParam{}}
	if thought.Encrypted != "" {
		item.EncryptedContent = openai.String(thought.Encrypted)
	}
	for _, text := range thought.Summary {
		item.Summary = append(item.Summary, responses.ResponseReasoningItemSummaryParam{Text: text})
	}
	for _, text := range thought.Content {
		item.Content = append(item.Content, responses.ResponseReasoningItemContentParam{Text: text})
	}
	return item
}
