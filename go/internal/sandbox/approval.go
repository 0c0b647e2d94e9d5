package sandbox

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"time"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/wire"
)

const declined = "The user did not approve this call, so nothing was done. Do not try to reach the same end another way."

// Request is a call that waits for approval.
type Request struct {
	// Agent is the caller's id in a run, and otherwise empty.
	Agent string
	// Capability is such as "write-file", and Operation such as "files.write_file".
	Capability, Operation string
	// Arguments leave out the optional ones that were not passed.
	Arguments []Argument
}

// Argument is one of a call's arguments, whole. Value is a string's own text, a quoted string for bytes, and JSON for anything else.
type Argument struct{ Name, Value string }

// Approver says whether a call may go ahead, and must return when ctx ends. An error stops the program as a fault of gg's.
type Approver func(ctx context.Context, request Request) (bool, error)

// approve returns nil if a call may go ahead.
func (s *Sandbox) approve(ctx context.Context, row operation.Row, args []reflect.Value) error {
	if !s.options.Grants.Asks(row.ID) {
		return nil
	}
	var arguments []Argument
	for i, argument := range row.Arguments {
		if value, passed := spell(args[i]); passed {
			arguments = append(arguments, Argument{argument.Name, value})
		}
	}
	return s.ask(ctx, row, arguments)
}

func (s *Sandbox) ask(ctx context.Context, row operation.Row, arguments []Argument) error {
	if s.options.Approve != nil {
		request := Request{Agent: s.options.Agent, Capability: fmt.Sprint(row.Gate), Operation: row.ID, Arguments: arguments}
		if yes, err := s.options.Approve(ctx, request); yes || err != nil {
			return err
		}
	}
	return apierror.New(apierror.Refused, declined)
}

// askHost is nil unless the network is among what is asked about.
func (s *Sandbox) askHost() func(context.Context, string) (bool, error) {
	o := s.options
	if o.Approve == nil || !slices.Contains(o.Grants.Asked, operation.Network) && (!o.AskDenials || o.Confinement.AllowNetwork) {
		return nil
	}
	return func(ctx context.Context, host string) (bool, error) {
		// A server on this machine is reached only by a person who has asked for that.
		if at, err := launch.ParseHost(host); !slices.Contains(o.Grants.Asked, operation.Network) && (err != nil || at.Local()) {
			return false, nil
		}
		return s.askForCommand(ctx, string(operation.Network), "network.connect", Argument{"host", host})
	}
}

// PathCapability is that of a request to let commands reach a path from now on. It is no capability that can be granted whole.
const PathCapability = "path"

func (s *Sandbox) askPath() func(ctx context.Context, command, path string, write bool) (bool, error) {
	if s.options.Approve == nil || !s.options.AskDenials {
		return nil
	}
	return func(ctx context.Context, command, path string, write bool) (bool, error) {
		id := "path.read"
		if write {
			id = "path.write"
		}
		return s.askForCommand(ctx, PathCapability, id, Argument{"path", path}, Argument{"command", command})
	}
}

func (s *Sandbox) askForCommand(ctx context.Context, capability, id string, arguments ...Argument) (bool, error) {
	defer func(start time.Time) { s.asking += time.Since(start) }(time.Now())
	return s.options.Approve(ctx, Request{Agent: s.options.Agent, Capability: capability, Operation: id, Arguments: arguments})
}

func spell(arg reflect.Value) (text string, passed bool) {
	if arg = reflect.Indirect(arg); !arg.IsValid() || arg.Kind() == reflect.Bool && !arg.Bool() {
		return "", false
	}
	if edit, ok := arg.Interface().(wire.Edit); ok {
		return edit.Apply(""), edit.Changes()
	}
	if data, ok := arg.Interface().(wire.Bytes); ok {
		return strconv.Quote(string(data)), true
	}
	switch kind := arg.Kind(); {
	case kind == reflect.Slice && arg.Len() == 0:
		return "[]", true
	case kind == reflect.Slice || kind == reflect.Struct:
		if encoded, err := json.Marshal(arg.Interface()); err == nil {
			return string(encoded), true
		}
	}
	return fmt.Sprint(arg.Interface()), true
}
