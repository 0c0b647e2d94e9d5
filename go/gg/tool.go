package gg

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"example.com/gg.git/clients/go/goschema"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/text/exact"
)

// NewTool makes a tool of a typed function. In is a struct, whose fields are the tool's parameters, and Out is any type.
// Both go through encoding/json. A field with omitempty or omitzero is optional, and its jsonschema tag documents it.
// In a field of type any, an integer of 2^53 or more, of either sign, is a json.Number.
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
		if err := exact.Unmarshal(arguments, &input); err != nil {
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
