package sandbox

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"

	"example.com/gg.git/clients/go/goschema"
)

// Library is tools that programs import as one module.
type Library struct {
	Name, Description string
	Tools             []Tool
	// Timeout limits each call. The default is a minute.
	Timeout time.Duration
}

// Tool is a function of the host's. NewTool makes one from Go types, and a literal makes one from JSON Schemas.
type Tool struct {
	Name         string          `json:"name"`
	Description  string          `json:"description"`
	InputSchema  json.RawMessage `json:"inputSchema"`
	OutputSchema json.RawMessage `json:"outputSchema"`
	// Call gets only arguments that fit InputSchema. An error or a panic is raised in the program.
	// Calls may overlap, and ctx ends once the program no longer waits.
	Call func(ctx context.Context, arguments json.RawMessage) (json.RawMessage, error) `json:"-"`

	// problem is why NewTool could not describe the function.
	problem error
}

// NewTool makes a tool of a typed function. In is a struct, whose fields are the tool's parameters, and Out is any type.
// A field with omitempty or omitzero is optional, and its jsonschema tag documents it. In a field of type any, a number is a json.Number.
func NewTool[In, Out any](name, description string, function func(context.Context, In) (Out, error)) Tool {
	in, inErr := goschema.For(reflect.TypeFor[In]())
	out, outErr := goschema.For(reflect.TypeFor[Out]())
	if inErr == nil && !in.IsObject() {
		inErr = fmt.Errorf("its arguments must be a struct, not %s", reflect.TypeFor[In]())
	}
	if err := errors.Join(inErr, outErr); err != nil {
		return Tool{Name: name, problem: err}
	}
	call := func(ctx context.Context, arguments json.RawMessage) (json.RawMessage, error) {
		var input In
		decoder := json.NewDecoder(bytes.NewReader(arguments))
		decoder.UseNumber()
		if err := decoder.Decode(&input); err != nil {
			return nil, err
		}
		output, err := function(ctx, input)
		if err != nil {
			return nil, err
		}
		return out.Encode(&output)
	}
	return Tool{Name: name, Description: description, InputSchema: in.JSON, OutputSchema: out.JSON, Call: call}
}
