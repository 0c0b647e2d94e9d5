package gg

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"

	"example.com/gg/internal/apierror"
	"example.com/gg/internal/goschema"
)

// NewTool makes a tool of a typed function. In is a struct, whose fields are the tool's parameters, and Out is any type.
// Both go through encoding/json. A field with omitempty or omitzero is optional, and its jsonschema tag documents it.
// A type that JSON cannot hold is a *UsageError when the tool is used in Options.
func NewTool[In, Out any](name, description string, function func(context.Context, In) (Out, error)) Tool {
	tool := Tool{Name: name, Description: description}
	in, inErr := goschema.For(reflect.TypeFor[In]())
	out, outErr := goschema.For(reflect.TypeFor[Out]())
	if inErr == nil && !in.IsObject() {
		inErr = fmt.Errorf("its arguments must be a struct, not %s", reflect.TypeFor[In]())
	}
	if tool.problem = errors.Join(inErr, outErr); tool.problem != nil || function == nil {
		return tool
	}
	tool.InputSchema, tool.OutputSchema = in.JSON, out.JSON
	tool.Call = func(ctx context.Context, arguments json.RawMessage) (json.RawMessage, error) {
		var input In
		if err := json.Unmarshal(arguments, &input); err != nil {
			return nil, badArguments(name, err)
		}
		output, err := function(ctx, input)
		if err != nil {
			return nil, err
		}
		return out.Encode(&output)
	}
	return tool
}

func badArguments(tool string, cause error) error {
	return apierror.New(apierror.InvalidArgument, "The arguments of %s do not fit its schema: %v", tool, cause)
}

// validator returns the check of a JSON value against a schema. Without a schema any value passes.
func validator(text json.RawMessage) (func(json.RawMessage) error, error) {
	var schema jsonschema.Schema
	if len(text) > 0 {
		if err := json.Unmarshal(text, &schema); err != nil {
			return nil, err
		}
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return nil, err
	}
	return func(data json.RawMessage) error {
		var value any
		if err := json.Unmarshal(data, &value); err != nil {
			return err
		}
		return resolved.Validate(value)
	}, nil
}
