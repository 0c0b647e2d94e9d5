package mcpserver

import (
	"context"
	"errors"
	"math"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/gg/gg"
	"example.com/gg/internal/sdk/docs"
	"example.com/gg/internal/text/textfile"
	"example.com/gg/internal/ui/present"
)

// inLanguage is the argument that every tool has.
type inLanguage struct {
	Language string `json:"language"`
}

func (a inLanguage) language() string { return a.Language }

type runArguments struct {
	inLanguage
	Program string `json:"program"`
}

type searchArguments struct {
	inLanguage
	present.Search
}

type readArguments struct {
	inLanguage
	Key string `json:"key"`
}

type properties = map[string]*jsonschema.Schema

// maxDescription is where Claude Code cuts off a tool's description, in characters.
const maxDescription = 2048

// describeRun is the description of run_program, with as much of the guide as a client will show.
func describeRun(box *gg.Sandbox, budget int) (string, error) {
	guide, whole, err := box.ShortGuide(maxDescription - len(aboutRun(box.Language(), budget, "", false)))
	return aboutRun(box.Language(), budget, guide, whole), err
}

func (s *Server) addTools(defaultLanguage, runDescription string) {
	language := &jsonschema.Schema{Type: "string", Description: aboutLanguage(defaultLanguage)}
	for _, known := range gg.Languages() {
		if known.Missing == "" {
			language.Enum = append(language.Enum, known.ID)
		}
	}
	object := func(own properties, required ...string) *jsonschema.Schema {
		own["language"] = language
		return &jsonschema.Schema{
			Type: "object", Properties: own, Required: required, AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
		}
	}
	text := func(about string) *jsonschema.Schema { return &jsonschema.Schema{Type: "string", Description: about} }
	count := func(about string, least, most float64) *jsonschema.Schema {
		return &jsonschema.Schema{Type: "integer", Description: about, Minimum: &least, Maximum: &most}
	}
	readOnly := &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)}

	addTool(s, s.runProgram, &mcp.Tool{
		Name: "run_program", Title: "Run a program", Description: runDescription,
		InputSchema: object(properties{"program": text(aboutProgram)}, "program"),
	})
	addTool(s, s.searchDocs, &mcp.Tool{
		Name: "search_docs", Title: "Search the SDK", Description: aboutSearch, Annotations: readOnly,
		InputSchema: object(properties{
			"query": text(aboutQuery), "module": text(aboutModule),
			"offset": count(aboutOffset, 0, math.MaxInt32), "limit": count(aboutLimit, 1, docs.LongPage),
		}),
	})
	addTool(s, s.readDocs, &mcp.Tool{
		Name: "read_docs", Title: "Read the SDK's documentation", Description: aboutRead, Annotations: readOnly,
		InputSchema: object(properties{"key": text(aboutKey)}),
	})
}

// addTool gives a tool its client's sandbox for the language, and a context that ends with the call or with the server.
func addTool[A interface{ language() string }](s *Server, answer func(context.Context, *gg.Sandbox, A) (*mcp.CallToolResult, error), tool *mcp.Tool) {
	mcp.AddTool(s.protocol, tool, func(ctx context.Context, request *mcp.CallToolRequest, arguments A) (*mcp.CallToolResult, any, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(s.life, cancel)()

		var result *mcp.CallToolResult
		box, done, err := s.clients.use(request.Session, arguments.language())
		if err == nil {
			defer done()
			result, err = answer(ctx, box, arguments)
		}
		return result, nil, blame(ctx, err)
	})
}

// blame tells a model whether changing its call could help.
func blame(ctx context.Context, err error) error {
	_, misused := errors.AsType[*gg.UsageError](err)
	switch {
	case err == nil || misused:
		return err
	case ctx.Err() != nil:
		return errCancelled
	}
	return errInternal(err)
}

func (s *Server) runProgram(ctx context.Context, box *gg.Sandbox, a runArguments) (*mcp.CallToolResult, error) {
	source, err := textfile.ReadFrom(strings.NewReader(a.Program), "the program", gg.MaxSource)
	if err == nil && strings.TrimSpace(source) == "" {
		err = errEmptyProgram
	}
	if err != nil {
		return nil, &gg.UsageError{Err: err}
	}
	result, err := box.Run(ctx, source)
	if err != nil {
		return nil, err
	}
	text, images := present.Result(result, s.budget)
	answer := textResult(text)
	for _, image := range images {
		answer.Content = append(answer.Content, &mcp.ImageContent{MIMEType: image.MediaType, Data: image.Data})
	}
	answer.IsError = !result.OK
	return answer, nil
}

func (s *Server) searchDocs(ctx context.Context, box *gg.Sandbox, a searchArguments) (*mcp.CallToolResult, error) {
	page, err := a.In(ctx, box, s.budget)
	return textResult(page.Text), err
}

func (s *Server) readDocs(ctx context.Context, box *gg.Sandbox, a readArguments) (*mcp.CallToolResult, error) {
	text, err := present.Read(ctx, box, a.Key, s.budget)
	return textResult(text), err
}

func textResult(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}
