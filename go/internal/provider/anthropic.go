package provider

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"example.com/gg/internal/model"
)

const (
	anthropicKey   = "ANTHROPIC_API_KEY"
	anthropicToken = "ANTHROPIC_AUTH_TOKEN"

	// The API needs an output cap. This is the one that Anthropic advises.
	defaultCap        = 64000
	minThinkingBudget = 1024
)

// anthropicAPI is the Messages API.
type anthropicAPI struct {
	endpoint
	post func(ctx context.Context, path string, params, response any, options ...option.RequestOption) error
}

func openAnthropic(e endpoint) (api, error) {
	if e.Seed != nil {
		return nil, errors.New("anthropic models take no seed: remove model.seed from the configuration")
	}
	if e.API != "" {
		return nil, errors.New("anthropic models have one API: remove model.api from the configuration")
	}
	// The SDK would also look for credentials in files, which gg could not keep out of a record.
	options := []option.RequestOption{option.WithoutEnvironmentDefaults(), option.WithMaxRetries(0), option.WithHTTPClient(httpClient)}
	if e.variable == anthropicToken {
		options = append(options, option.WithAuthToken(e.key))
	} else if e.key != "" {
		options = append(options, option.WithAPIKey(e.key))
	}
	for name := range e.header {
		options = append(options, option.WithHeader(name, e.header.Get(name)))
	}
	if e.base != nil {
		e.base.Path = strings.TrimSuffix(strings.TrimSuffix(e.base.Path, "/v1/messages"), "/v1")
		options = append(options, option.WithBaseURL(e.base.String()))
	}
	client := anthropic.NewClient(options...)
	return &anthropicAPI{e, client.Post}, nil
}

var refusedThinking = wording(`invalid .?(signature|data).? in .?(redacted_)?thinking`, `invalid .?signature`, `thinking.{0,60}cannot be modified`)

var anthropicConcessions = []concession{
	{unforced, "forced calls", forcedCall},
	{noEagerStreaming, "streaming of calls", wording(`eager_input_streaming`)},
	{noSummaries, "summaries of reasoning", wording(`thinking.{0,20}display`)},
	{budgetedThinking, "adaptive thinking", wording(`adaptive`, `not support the effort`, `output_config: extra`)},
	{noThinking, "thinking, for a turn", wording(`must start with a thinking block`)},
	{staleReasoning, "earlier reasoning", refusedThinking},
	{smallCap, "the default output cap", wording(`max_tokens\D{0,40}(?:\d+ > |\[1, ?)(\d{1,9})`)},
}

func (c *anthropicAPI) concessions(quirks) []concession { return anthropicConcessions }

func (c *anthropicAPI) send(ctx context.Context, a *attempt) (model.Reply, error) {
	params, err := c.params(a)
	if err != nil {
		return model.Reply{}, unwritable(err)
	}
	var response *http.Response
	err = c.post(ctx, "v1/messages", params, &response, option.WithJSONSet("stream", true), option.WithMiddleware(a.intercept))
	if err != nil {
		return model.Reply{}, err
	}
	reply := &anthropicReply{attempt: a, at: map[int]*anthropicPart{}}
	if err := a.read(response, reply); err != nil {
		return model.Reply{}, err
	}
	return reply.result(c.Name)
}

func (c *anthropicAPI) params(a *attempt) (params anthropic.MessageNewParams, err error) {
	params.Model, params.MaxTokens = anthropic.Model(c.id), int64(cmp.Or(c.MaxOutputTokens, min(cmp.Or(c.facts.MaxOutput, defaultCap), defaultCap)))
	if a.has(smallCap) && c.MaxOutputTokens == 0 {
		params.MaxTokens = a.limit
	}
	if c.Temperature != nil {
		params.SetExtraFields(map[string]any{"temperature": *c.Temperature})
	}
	thinks := c.think(a, &params)
	for _, tool := range a.Tools {
		definition := &anthropic.ToolParam{
			Name: tool.Name, Description: anthropic.String(tool.Description),
			InputSchema: param.Override[anthropic.ToolInputSchemaParam](tool.Parameters),
		}
		if !a.has(noEagerStreaming) {
			// Otherwise the API holds a program back until it is whole, and a long one looks like a stall.
			definition.EagerInputStreaming = anthropic.Bool(true)
		}
		params.Tools = append(params.Tools, anthropic.ToolUnionParam{OfTool: definition})
	}
	switch a.toolChoice(c.ForceCall) {
	case "none":
		params.ToolChoice.OfNone = new(anthropic.NewToolChoiceNoneParam())
	case "required":
		if thinks {
			a.forgone = append(a.forgone, loss{"forced calls", "they rule out the thinking that reasoningEffort asks for"})
		} else {
			params.ToolChoice.OfAny = &anthropic.ToolChoiceAnyParam{}
		}
	}
	if !blank(a.System) {
		params.System = []anthropic.TextBlockParam{{Text: a.System, CacheControl: anthropic.NewCacheControlEphemeralParam()}}
	}
	params.Messages, err = anthropicMessages(a.conversation(c.Name, func(raw []byte) bool { return string(raw) != "{}" }))
	return params, err
}

// think asks for the effort in the settings. Without one it leaves the model's own habit alone, and only asks to see it.
func (c *anthropicAPI) think(a *attempt, params *anthropic.MessageNewParams) (thinks bool) {
	// A Claude that the table lacks is newer than it.
	habit := c.facts.ThinksUnasked || !c.listed && strings.HasPrefix(c.id, "claude-")
	switch asked := c.ReasoningEffort != ""; {
	case a.has(noThinking), !asked && (!habit || c.ForceCall || a.has(budgetedThinking|noSummaries)):
		return false
	case a.has(budgetedThinking):
		// An older model takes a number of tokens in place of an effort.
		eighths := cmp.Or(map[string]int64{"low": 1, "medium": 2, "high": 4}[c.ReasoningEffort], 6)
		params.Thinking.OfEnabled = &anthropic.ThinkingConfigEnabledParam{BudgetTokens: max(params.MaxTokens*eighths/8, minThinkingBudget)}
		return true
	}
	params.Thinking.OfAdaptive = &anthropic.ThinkingConfigAdaptiveParam{}
	params.OutputConfig.Effort = anthropic.OutputConfigEffort(c.ReasoningEffort)
	if !a.has(noSummaries) {
		params.Thinking.OfAdaptive.Display = anthropic.ThinkingConfigAdaptiveDisplaySummarized
	}
	return true
}

// breakpoints picks the messages for Claude's cache: this request's last, and the one that ended the previous request.
// The API looks only 20 blocks back from a breakpoint, and one turn can add more than that.
func breakpoints(messages []message) map[int]bool {
	marks := map[int]bool{len(messages) - 1: true}
	for i, m := range slices.Backward(messages) {
		if m.role == model.Assistant && (len(m.parts) != 1 || m.parts[0].text != bridge) {
			marks[i-1] = true
			break
		}
	}
	return marks
}

// anthropicMessages makes one user message of a reply's results and all that follows them.
func anthropicMessages(conversation []message) (messages []anthropic.MessageParam, err error) {
	marks := breakpoints(conversation)
	for i, m := range conversation {
		blocks, err := anthropicBlocks(m)
		if err != nil {
			return nil, err
		}
		if marks[i] && m.role != model.Assistant {
			*blocks[len(blocks)-1].GetCacheControl() = anthropic.NewCacheControlEphemeralParam()
		}
		switch last := len(messages) - 1; {
		case m.role == model.Assistant:
			messages = append(messages, anthropic.NewAssistantMessage(blocks...))
		case last >= 0 && messages[last].OfUser != nil:
			messages[last].OfUser.Content = append(messages[last].OfUser.Content, blocks...)
		default:
			messages = append(messages, anthropic.NewUserMessage(blocks...))
		}
	}
	return messages, nil
}

// anthropicThought is a Reasoning's Raw: a thinking block's signature, or a redacted block's data.
type anthropicThought struct {
	Signature string `json:"signature,omitempty"`
	Data      string `json:"data,omitempty"`
}

func anthropicBlocks(m message) (blocks []anthropic.ContentBlockParamUnion, err error) {
	for _, p := range m.parts {
		var thought anthropicThought
		switch {
		case p.image != nil:
			blocks = append(blocks, anthropic.NewImageBlockBase64(p.image.MediaType, base64.StdEncoding.EncodeToString(p.image.Data)))
		case p.call != nil:
			blocks = append(blocks, anthropic.NewToolUseBlock(anthropicID(p.call.ID), json.RawMessage(p.call.Arguments), p.call.Name))
		case p.thought == nil:
			blocks = append(blocks, anthropic.NewTextBlock(p.text))
		case json.Unmarshal(p.thought.Raw, &thought) != nil:
			return nil, errors.New("a stored thought is damaged")
		case thought.Data != "":
			blocks = append(blocks, anthropic.NewRedactedThinkingBlock(thought.Data))
		default:
			blocks = append(blocks, anthropic.NewThinkingBlock(thought.Signature, p.thought.Text))
		}
	}
	if m.role != model.Receipt {
		return blocks, nil
	}
	// The API refuses an image in a result that is marked as an error.
	_, images := split(m.parts)
	result := &anthropic.ToolResultBlockParam{ToolUseID: anthropicID(m.callID), IsError: anthropic.Bool(m.failed && len(images) == 0)}
	for _, block := range blocks {
		result.Content = append(result.Content, anthropic.ToolResultBlockParamContentUnion{OfText: block.OfText, OfImage: block.OfImage})
	}
	return []anthropic.ContentBlockParamUnion{{OfToolResult: result}}, nil
}

var notInID = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// anthropicID spells out the characters that the API refuses in an id, which another provider may have used before a resume.
func anthropicID(id string) string {
	return notInID.ReplaceAllStringFunc(id, func(character string) string { return fmt.Sprintf("-%x", character) })
}
