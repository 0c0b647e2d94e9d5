package gg

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/gg/internal/language/toolschema"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/text/exact"
)

// DefaultToolTimeout is how long one call of a tool may take.
const DefaultToolTimeout = tools.DefaultTimeout

// Library is a set of the host's own tools. Programs import it as a typed module, as they do an MCP server.
type Library struct {
	// Name gives the module its name, and Description its documentation.
	Name, Description string
	Tools             []Tool
	// Timeout limits each call. The default is DefaultToolTimeout.
	Timeout time.Duration
}

// Tool is a function of the host's. NewTool makes one from Go types, and a literal makes one from JSON Schemas.
type Tool struct {
	Name, Description string
	// InputSchema describes the arguments, which are an object. Without it the tool takes none.
	InputSchema json.RawMessage
	// OutputSchema describes the result. Without it a program gets the result untyped, and as text.
	OutputSchema json.RawMessage
	// Call gets only arguments that fit InputSchema, and returns a JSON value. An error or a panic is raised in the
	// program. One program, or several, may call it many times at once. Once ctx ends, nobody waits for it.
	Call func(ctx context.Context, arguments json.RawMessage) (json.RawMessage, error)

	// problem is why NewTool could not describe the function.
	problem error
}

// servers checks the libraries. Its error lists every problem.
func (o Options) servers() ([]*tools.Server, error) {
	servers, problems := make([]*tools.Server, len(o.Libraries)), make([]error, len(o.Libraries))
	named := map[string]bool{}
	for i, library := range o.Libraries {
		servers[i], problems[i] = library.server()
		if named[library.Name] {
			problems[i] = errors.Join(problems[i], fmt.Errorf("two libraries are named %q", library.Name))
		}
		named[library.Name] = true
	}
	return servers, errors.Join(problems...)
}

func (l Library) server() (*tools.Server, error) {
	var problems []error
	if strings.TrimSpace(l.Name) == "" {
		problems = append(problems, errors.New("a library has no name"))
	}
	if l.Timeout < 0 {
		problems = append(problems, fmt.Errorf("library %q: the timeout must be positive, not %s", l.Name, l.Timeout))
	}
	server := &tools.Server{Name: l.Name, Description: l.Description, Timeout: l.Timeout}
	calls := map[string]toolCall{}
	for _, tool := range l.Tools {
		if len(tool.InputSchema) == 0 {
			tool.InputSchema = json.RawMessage(`{"type":"object","properties":{},"additionalProperties":false}`)
		}
		call, err := tool.checked()
		if _, taken := calls[tool.Name]; taken {
			err = errors.New("another tool has this name")
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("library %q, tool %q: %w", l.Name, tool.Name, err))
		}
		calls[tool.Name] = call
		server.Tools = append(server.Tools, toolschema.Tool{
			Name: tool.Name, Description: tool.Description, InputSchema: tool.InputSchema, OutputSchema: tool.OutputSchema,
		})
	}
	server.Call = func(ctx context.Context, name string, arguments json.RawMessage) (tools.Reply, error) {
		if call, ok := calls[name]; ok {
			return call(ctx, arguments)
		}
		return tools.Reply{}, fmt.Errorf("the library %q has no tool %q", l.Name, name)
	}
	return server, errors.Join(problems...)
}

type toolCall func(context.Context, json.RawMessage) (tools.Reply, error)

// checked returns Call, held to both schemas: a program need not go through the typed module.
func (t Tool) checked() (toolCall, error) {
	switch {
	case t.problem != nil:
		return nil, t.problem
	case strings.TrimSpace(t.Name) == "":
		return nil, errors.New("it has no name")
	case t.Call == nil:
		return nil, errors.New("it has no function")
	}
	checkInput, err := exact.Validator(t.InputSchema)
	if err != nil {
		return nil, fmt.Errorf("its input schema is invalid: %w", err)
	}
	checkOutput, err := exact.Validator(t.OutputSchema)
	if err != nil {
		return nil, fmt.Errorf("its output schema is invalid: %w", err)
	}
	return func(ctx context.Context, arguments json.RawMessage) (tools.Reply, error) {
		if err := checkInput(arguments); err != nil {
			return tools.Reply{}, badArguments(t.Name, err)
		}
		result, err := t.Call(ctx, arguments)
		if err != nil {
			return tools.Reply{}, err
		}
		if len(result) == 0 {
			result = json.RawMessage("null")
		}
		if err := checkOutput(result); err != nil {
			return tools.Reply{}, fmt.Errorf("the result of %s does not fit its schema: %w", t.Name, err)
		}
		// A string stands as its own text, and null as none.
		reply := tools.Reply{Structured: result}
		if json.Unmarshal(result, &reply.Text) != nil {
			reply.Text = string(result)
		}
		return reply, nil
	}, nil
}
