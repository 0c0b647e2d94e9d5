// Package toolcall is what the modules that gg prints for outside tools are built on. None of it is for programs.
//
// It converts by reflection, since encoding/json alone would send a nil slice as null, refuse 1.0 as an integer, match
// keys in any case, and not notice a missing one.
package toolcall

import (
	"encoding/json"
	"reflect"
	"strings"

	"gg/core"
	"gg/internal/wire"
)

// Arguments holds a pointer to each required argument.
type Arguments map[string]any

// Reply is what a tool answered, or why it did not.
type Reply struct {
	tool  string
	value map[string]any
	err   error
}

// Options returns the options that a function was given, or their zero value.
func Options[T any](given []T) T { return wire.Options(given) }

// Call calls a tool. rest is nil, or a struct or a map with further arguments.
func Call(server, tool string, required Arguments, rest any) Reply {
	reply := Reply{tool: server + "/" + tool}
	arguments, wrong := encodeArguments(required, rest)
	if wrong != nil {
		reply.err = reply.failure(core.InvalidArgument, wrong.describe("the arguments"))
		return reply
	}
	text, err := wire.Tool(server, tool, string(arguments))
	if err != nil {
		return Reply{err: err}
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&reply.value); err != nil {
		reply.err = reply.failure(core.Other, "the result cannot be read: "+err.Error())
	}
	return reply
}

// Whole returns the text, the content blocks and any structured value.
func Whole[T any](reply Reply) (T, error) { return read[T](reply, reply.value) }

// Structured returns the structured value.
func Structured[T any](reply Reply) (T, error) {
	value, ok := reply.value["structured"]
	if !ok && reply.err == nil {
		reply.err = reply.failure(core.Other, "the result has no structured value, though the tool declares one")
	}
	return read[T](reply, value)
}

func read[T any](reply Reply, value any) (T, error) {
	var result, zero T
	if reply.err != nil {
		return zero, reply.err
	}
	if wrong := decode(value, reflect.ValueOf(&result).Elem()); wrong != nil {
		return zero, reply.failure(core.Other, wrong.describe("the result"))
	}
	return result, nil
}

func (r Reply) failure(code core.ErrorCode, message string) error {
	return &core.APIError{Code: code, Operation: "call", Message: r.tool + ": " + message}
}
