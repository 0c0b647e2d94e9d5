package tools

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/gg/internal/language/toolschema"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/text/exact"
)

// MaxBytes bounds the JSON of a call's arguments, that of its reply's content, and that of its structured value.
// A server often gives the same data in both, and the reply's text only repeats its content.
const MaxBytes = 16 << 20

// Caller answers a sandbox's tool calls. Its error is an *apierror.Error, or else ctx's.
func Caller(servers []*Server) func(ctx context.Context, server, tool, arguments string) (string, error) {
	return func(ctx context.Context, server, tool, arguments string) (string, error) {
		i := slices.IndexFunc(servers, func(s *Server) bool { return s.Name == server })
		if i < 0 {
			return "", apierror.New(apierror.NotFound, "There is no server of tools called %q.", server)
		}
		reply, err := servers[i].answer(ctx, tool, []byte(arguments))
		switch failure, coded := errors.AsType[*apierror.Error](err); {
		case err == nil:
			return reply, nil
		case ctx.Err() != nil:
			return "", ctx.Err()
		case coded:
			return "", apierror.New(failure.Code, "%s/%s: %s", server, tool, valid(failure.Message))
		}
		return "", apierror.New(apierror.Other, "%s/%s: %s", server, tool, valid(err.Error()))
	}
}

func (s *Server) answer(ctx context.Context, name string, arguments []byte) (string, error) {
	i := slices.IndexFunc(s.Tools, func(t toolschema.Tool) bool { return t.Name == name })
	switch {
	case s.Down != "":
		return "", apierror.New(apierror.IO, "the server did not start: %s", s.Down)
	case i < 0:
		return "", apierror.New(apierror.NotFound, "there is no such tool")
	case len(arguments) > MaxBytes:
		return "", tooLarge("arguments come", len(arguments))
	case !json.Valid(arguments) || bytes.TrimSpace(arguments)[0] != '{':
		return "", apierror.New(apierror.InvalidArgument, "the arguments are not a JSON object")
	}
	reply, err := s.await(ctx, name, arguments)
	switch {
	case err != nil:
		return "", err
	case reply.IsError:
		return "", errors.New(cmp.Or(strings.TrimSpace(reply.Text), string(reply.Structured), "the tool failed, and did not say why"))
	case len(reply.Structured) == 0 && len(s.Tools[i].OutputSchema) > 0:
		if !json.Valid([]byte(reply.Text)) {
			return "", fmt.Errorf("the tool ran, but did not give the structured result that it declares. Its text: %s", reply.Text)
		}
		reply.Structured = json.RawMessage(reply.Text)
	}
	return reply.encode()
}

// await gives up on a tool at its timeout, whether or not the tool heeds its context. That starts once the call has its turn.
func (s *Server) await(ctx context.Context, name string, arguments json.RawMessage) (Reply, error) {
	s.makeSlots.Do(func() { s.slots = make(chan struct{}, cmp.Or(s.MaxConcurrent, DefaultConcurrent)) })
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return Reply{}, err
	}
	timeout := cmp.Or(s.Timeout, DefaultTimeout)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var reply Reply
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("the tool panicked: %v", cause)
			}
			done <- err
		}()
		reply, err = s.Call(ctx, name, arguments)
	}()
	select {
	case err := <-done:
		if err == nil || ctx.Err() == nil {
			return reply, err
		}
	case <-ctx.Done():
	}
	return Reply{}, apierror.New(apierror.LimitExceeded, "the tool did not answer within %s, and may still take effect", timeout)
}

func (r Reply) encode() (string, error) {
	if len(r.Content) == 0 {
		r.Content = []json.RawMessage{}
		if r.Text != "" {
			block, _ := json.Marshal(map[string]string{"type": "text", "text": r.Text}) // strings always encode
			r.Content = append(r.Content, block)
		}
	}
	content := 0
	for _, block := range r.Content {
		content += len(block)
	}
	if size := max(content, len(r.Text), len(r.Structured)); size > MaxBytes {
		return "", tooLarge("tool ran, but its result comes", size)
	}
	text, err := exact.Marshal(r)
	if err != nil {
		return "", fmt.Errorf("the tool ran, but its result is not JSON: %w", err)
	}
	return valid(string(text)), nil
}

func tooLarge(what string, size int) error {
	return apierror.New(apierror.LimitExceeded, "the %s to %d bytes of JSON, and the most is %d", what, size, MaxBytes)
}

// valid makes text fit to be a WIT string.
func valid(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }
