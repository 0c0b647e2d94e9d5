package tools_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language/toolschema"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/outside/tools"
)

func serve(call func() (tools.Reply, error)) *tools.Server {
	return &tools.Server{
		Name: "s", Tools: []toolschema.Tool{{Name: "plain"}, {Name: "typed", OutputSchema: json.RawMessage(`{}`)}},
		Call: func(context.Context, string, json.RawMessage) (tools.Reply, error) { return call() },
	}
}

func replying(reply tools.Reply) *tools.Server {
	return serve(func() (tools.Reply, error) { return reply, nil })
}

func TestReplies(t *testing.T) {
	for name, c := range map[string]struct {
		tool  string
		reply tools.Reply
		want  string
	}{
		"nothing":            {"plain", tools.Reply{}, `{"text":"","content":[]}`},
		"text":               {"plain", tools.Reply{Text: "hi"}, `{"text":"hi","content":[{"text":"hi","type":"text"}]}`},
		"a large integer":    {"typed", tools.Reply{Structured: []byte("9007199254740993")}, `{"text":"","content":[],"structured":9007199254740993}`},
		"bytes beyond UTF-8": {"typed", tools.Reply{Structured: []byte("\"\xff\"")}, `{"text":"","content":[],"structured":"` + "\uFFFD" + `"}`},
		"JSON only as text":  {"typed", tools.Reply{Text: "[1]"}, `{"text":"[1]","content":[{"text":"[1]","type":"text"}],"structured":[1]}`},
	} {
		got, err := tools.Caller([]*tools.Server{replying(c.reply)})(t.Context(), "s", c.tool, " {}")
		require.NoError(t, err, name)
		assert.Equal(t, c.want, got, name)
	}
}

func TestFailures(t *testing.T) {
	hanging := serve(func() (tools.Reply, error) { <-t.Context().Done(); return tools.Reply{}, nil })
	hanging.Timeout = time.Millisecond
	fine, huge := replying(tools.Reply{Text: "prose"}), strings.Repeat("x", tools.MaxBytes)
	for _, c := range []struct {
		server                *tools.Server
		name, tool, arguments string
		want                  string
	}{
		{fine, "other", "plain", "{}", `not-found: There is no server of tools called "other"`},
		{fine, "s", "other", "{}", "not-found: s/other: there is no such tool"},
		{fine, "s", "plain", "", "invalid-argument: s/plain: the arguments are not a JSON object"},
		{fine, "s", "plain", "[]", "invalid-argument"},
		{fine, "s", "plain", `{"a":"` + huge + `"}`, "limit-exceeded: s/plain: the arguments come to"},
		{fine, "s", "typed", "{}", "did not give the structured result that it declares. Its text: prose"},
		{replying(tools.Reply{Text: huge}), "s", "plain", "{}", "limit-exceeded: s/plain: the tool ran, but its result comes to"},
		{replying(tools.Reply{Structured: []byte("{")}), "s", "plain", "{}", "its result is not JSON"},
		{replying(tools.Reply{Text: "on fire", IsError: true}), "s", "plain", "{}", "other: s/plain: on fire"},
		{replying(tools.Reply{Structured: []byte(`{"code":7}`), IsError: true}), "s", "plain", "{}", `other: s/plain: {"code":7}`},
		{serve(func() (tools.Reply, error) { return tools.Reply{}, errors.New("no") }), "s", "plain", "{}", "other: s/plain: no"},
		{serve(func() (tools.Reply, error) { panic("oops") }), "s", "plain", "{}", "other: s/plain: the tool panicked: oops"},
		{replying(tools.Reply{Structured: []byte(`"` + huge + `"`)}), "s", "plain", "{}", "limit-exceeded"},
		{tools.Unavailable("s", "no luck"), "s", "plain", "{}", "io-error: s/plain: the server did not start: no luck"},
		{hanging, "s", "plain", "{}", "limit-exceeded: s/plain: the tool did not answer within 1ms"},
	} {
		_, err := tools.Caller([]*tools.Server{c.server})(t.Context(), c.name, c.tool, c.arguments)
		assert.IsType(t, &apierror.Error{}, err, c.want)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestTheLimitCountsAResultOnce(t *testing.T) {
	large := strings.Repeat("x", 10<<20)
	_, err := tools.Caller([]*tools.Server{replying(tools.Reply{Text: large, Structured: []byte(`"` + large + `"`)})})(t.Context(), "s", "plain", "{}")
	assert.NoError(t, err)
}

func TestCancellationIsNotTheToolsFailure(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	server := serve(func() (tools.Reply, error) { cancel(); <-t.Context().Done(); return tools.Reply{}, nil })
	_, err := tools.Caller([]*tools.Server{server})(ctx, "s", "plain", "{}")
	assert.Equal(t, context.Canceled, err)
}
