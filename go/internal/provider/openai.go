package provider

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"example.com/gg/internal/model"
)

const (
	openAIKey = "OPENAI_API_KEY"
	openAIURL = "https://api.openai.com/v1"
)

// openAI is OpenAI's two APIs: Responses, and Chat Completions, which most other servers speak.
type openAI struct {
	endpoint
	// post is the client's method. Holding the client itself would link every one of the SDK's services into gg.
	post func(ctx context.Context, path string, params, response any, options ...option.RequestOption) error
}

func openOpenAI(e endpoint) (api, error) {
	base := openAIURL
	if e.base != nil {
		if e.base.Path = strings.TrimSuffix(strings.TrimSuffix(e.base.Path, "/chat/completions"), "/responses"); e.base.Path == "" {
			e.base.Path = "/v1"
		}
		base = e.base.String()
	}
	// NewClient would add keys and headers from the environment, whichever server they are for.
	client := openai.Client{Options: []option.RequestOption{option.WithMaxRetries(0), option.WithHTTPClient(httpClient), option.WithBaseURL(base)}}
	if e.key != "" {
		client.Options = append(client.Options, option.WithHeader("Authorization", "Bearer "+e.key))
	}
	for name := range e.header {
		client.Options = append(client.Options, option.WithHeader(name, e.header.Get(name)))
	}
	return &openAI{e, client.Post}, nil
}

// atOpenAI also holds for its regional hosts.
func (o *openAI) atOpenAI() bool {
	return o.base == nil || strings.HasSuffix("."+strings.ToLower(o.base.Hostname()), ".api.openai.com")
}

func (o *openAI) speaksResponses(q quirks) bool {
	return o.API == model.Responses || o.API == "" && (o.atOpenAI() || q.has(needsResponses))
}

func (o *openAI) concessions(q quirks) []concession {
	switch {
	case o.speaksResponses(q):
		return responsesConcessions
	case o.API == model.Chat:
		return chatConcessions
	}
	return append([]concession{{needsResponses, "", saysUseResponses}}, chatConcessions...)
}

func (o *openAI) send(ctx context.Context, a *attempt) (model.Reply, error) {
	if o.speaksResponses(a.quirks) {
		if o.Seed != nil {
			a.forgone = append(a.forgone, loss{"the seed", "the Responses API has none, and model.api: chat would send it"})
		}
		params, err := o.responsesParams(a)
		return o.exchange(ctx, a, "responses", params, err, &responsesReply{attempt: a})
	}
	params, err := o.chatParams(a)
	return o.exchange(ctx, a, "chat/completions", params, err, &chatReply{attempt: a})
}

func (o *openAI) exchange(ctx context.Context, a *attempt, path string, params any, paramsErr error, into assembler) (model.Reply, error) {
	if paramsErr != nil {
		return model.Reply{}, unwritable(paramsErr)
	}
	// The SDK's typed stream cannot tell a finished reply from a cut one, and drops an answer that is not streamed.
	var response *http.Response
	if err := o.post(ctx, path, params, &response, option.WithJSONSet("stream", true), option.WithMiddleware(a.intercept)); err != nil {
		return model.Reply{}, err
	}
	if err := a.read(response, into); err != nil {
		return model.Reply{}, err
	}
	return into.result(o.Name)
}

// schemaOf decodes no deeper than the keywords, which would round the schema's large integers.
func schemaOf(tool model.Tool) (map[string]any, error) {
	var keywords map[string]json.RawMessage
	err := json.Unmarshal(tool.Parameters, &keywords)
	schema := map[string]any{}
	for keyword, value := range keywords {
		schema[keyword] = value
	}
	return schema, err
}

func dataURL(image *model.Image) string {
	return "data:" + image.MediaType + ";base64," + base64.StdEncoding.EncodeToString(image.Data)
}

// openAIUsage is a count in the terms of either API.
type openAIUsage struct {
	prompt, output, total, reasoning int64
	cache                            cacheDetails
}

type cacheDetails struct {
	Read  int64 `json:"cached_tokens"`
	Write int64 `json:"cache_write_tokens"`
}

type reasoningDetails struct {
	Reasoning int64 `json:"reasoning_tokens"`
}

func (u openAIUsage) usage() model.Usage {
	// xAI and Gemini leave reasoning out of the output, though not out of the total or the bill.
	if u.total > 0 {
		u.output = max(u.output, u.total-u.prompt)
	}
	if u.reasoning > u.output {
		u.output += u.reasoning
	}
	return model.Usage{Input: u.prompt - u.cache.Read - u.cache.Write, CacheRead: u.cache.Read, CacheWrite: u.cache.Write, Output: u.output}
}
