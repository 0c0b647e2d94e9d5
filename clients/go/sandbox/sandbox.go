// Package sandbox runs whole programs as sandboxed WebAssembly, with your own functions as their tools. It drives an installed gg.
package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
)

// Sandbox runs programs one at a time, each in a fresh guest. They share a workspace and a private /tmp. It is safe for concurrent use.
type Sandbox struct {
	options  Options
	runtime  *Runtime
	name     string
	tools    map[[2]string]Tool
	warnings []string
	closed   atomic.Bool
}

// Open opens a sandbox, which outlasts ctx. The caller must Close it.
func Open(ctx context.Context, options Options) (*Sandbox, error) {
	s := &Sandbox{options: options, runtime: options.Runtime, tools: map[[2]string]Tool{}}
	var libraries []fields
	for _, library := range options.Libraries {
		for _, tool := range library.Tools {
			if tool.problem != nil {
				return nil, &UsageError{fmt.Sprintf("the tool %q: %v", tool.Name, tool.problem)}
			}
			s.tools[[2]string{library.Name, tool.Name}] = tool
		}
		libraries = append(libraries, fields{
			"name": library.Name, "description": library.Description, "timeoutSecs": library.Timeout.Seconds(), "tools": library.Tools,
		})
	}
	flags, err := options.flags()
	if err == nil && s.runtime == nil {
		s.runtime, err = Start("")
	}
	if err != nil {
		return nil, err
	}
	s.name = strconv.FormatInt(s.runtime.numbers.Add(1), 10)
	ready, err := s.request(ctx, "open", fields{"schema": 1, "forModel": true, "flags": flags, "libraries": libraries}, nil)
	if err != nil {
		_ = s.Close() // gg may have no such sandbox
		return nil, err
	}
	s.warnings = ready.Warnings
	return s, nil
}

// Warnings say which skills gg left out, which MCP servers did not start, and which parts of schemas it could not type.
func (s *Sandbox) Warnings() []string { return s.warnings }

// Runtime returns the gg process that holds this sandbox.
func (s *Sandbox) Runtime() *Runtime { return s.runtime }

// Run runs one whole program, whose own failure is in the result. Ending ctx stops it, and the error is then ctx's.
func (s *Sandbox) Run(ctx context.Context, program string) (*Result, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var calls sync.Map
	answer, err := s.request(ctx, "run", fields{"program": program}, func(question message) {
		if question.Type == "abandon" {
			if cancel, ok := calls.Load(question.Call); ok {
				cancel.(context.CancelFunc)()
			}
			return
		}
		ctx, cancel := context.WithCancel(ctx)
		calls.Store(question.Call, cancel)
		go func() {
			defer calls.Delete(question.Call)
			defer cancel()
			value, err := s.answer(ctx, question)
			if err == nil {
				err = s.runtime.send(fields{"type": "return", "call": question.Call, "value": value})
			}
			switch {
			case err == nil || ctx.Err() != nil:
			case question.Type == "ask":
				stop(err)
			default:
				_ = s.runtime.send(fields{"type": "return", "call": question.Call, "error": fmt.Sprintf("%.100000s", err)})
			}
		}()
	})
	if errors.Is(err, context.Canceled) {
		return nil, context.Cause(ctx)
	} else if err != nil {
		return nil, err
	}
	answer.Result.Text = answer.Text
	return answer.Result, nil
}

func (s *Sandbox) answer(ctx context.Context, question message) (_ any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	if question.Type == "call" {
		return s.tools[[2]string{question.Library, question.Tool}].Call(ctx, question.Arguments)
	}
	request := ApprovalRequest{Capability: question.Capability, Operation: question.Operation}
	if err := json.Unmarshal(question.Arguments, &request.Arguments); err != nil || s.options.Approve == nil {
		return nil, errors.Join(err, &UsageError{"a call needs approval, and the sandbox has no Approve"})
	}
	return s.options.Approve(ctx, request)
}

// Guide returns instructions that tell a model how to write a program for this sandbox.
func (s *Sandbox) Guide(ctx context.Context) (string, error) {
	answer, err := s.request(ctx, "guide", fields{}, nil)
	return answer.Text, err
}

// SearchDocs searches what programs may use, the tools included.
func (s *Sandbox) SearchDocs(ctx context.Context, query DocsQuery) (DocsPage, error) {
	answer, err := s.request(ctx, "search", fields{"query": query.Text, "module": query.Module, "offset": query.Offset, "limit": query.Limit}, nil)
	answer.Page.Text = answer.Text
	return answer.Page, err
}

// ReadDocs returns the documentation of a module, a function or a type.
func (s *Sandbox) ReadDocs(ctx context.Context, key string) (string, error) {
	answer, err := s.request(ctx, "read", fields{"key": key}, nil)
	return answer.Text, err
}

// Close stops any program and removes the temporary files. A second call does nothing.
func (s *Sandbox) Close() error {
	if s.closed.Swap(true) {
		return nil
	}
	if s.options.Runtime == nil {
		defer s.runtime.Close()
	}
	if _, err := s.runtime.request(context.Background(), fields{"type": "close", "sandbox": s.name}, nil); !errors.Is(err, ErrExited) {
		return err
	}
	return nil
}

func (s *Sandbox) request(ctx context.Context, kind string, m fields, hear func(message)) (message, error) {
	if s.closed.Load() {
		return message{}, ErrClosed
	}
	m["type"], m["sandbox"] = kind, s.name
	return s.runtime.request(ctx, m, hear)
}
