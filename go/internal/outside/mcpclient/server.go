package mcpclient

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/text/excerpt"
)

const (
	// defaultStart is how long a server has to start and list its tools.
	defaultStart = 60 * time.Second
	// maxInstructions bounds what a server says of itself, in bytes.
	maxInstructions = 8 << 10
)

// server is an entry and its link, which is made anew once it has broken.
type server struct {
	*entry
	// life ends when the server is closed.
	life context.Context
	end  func()

	mu   sync.Mutex
	link *link
}

func seconds(n float64) time.Duration { return time.Duration(n * float64(time.Second)) }

func newServer(e *entry) *server {
	s := &server{entry: e}
	s.life, s.end = context.WithCancel(context.Background())
	return s
}

// startError says why a server did not start. A program may read why, and only a person its last words.
type startError struct {
	name, why, lastWords string
	cause                error
}

func (e *startError) Error() string {
	return fmt.Sprintf("the MCP server %q did not start: %s%s", e.name, e.why, e.lastWords)
}

func (e *startError) Unwrap() error { return e.cause }

// start connects and lists the tools. If it fails, the server that it returns only raises the reason.
func (s *server) start(ctx context.Context) (_ *tools.Server, warnings []string, _ *startError) {
	var err error
	timeout := cmp.Or(seconds(s.StartTimeoutSecs), defaultStart)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	described := &tools.Server{Name: s.name, Description: s.Description, Call: s.call, Timeout: seconds(s.TimeoutSecs), ReadOnly: map[string]bool{}}
	if s.MaxConcurrent != nil {
		described.MaxConcurrent = *s.MaxConcurrent
	}
	if s.link, err = dial(ctx, s.entry); err == nil {
		described.Instructions = excerpt.Middle(s.link.session.InitializeResult().Instructions, maxInstructions/2)
		described.Tools, warnings, err = listTools(ctx, s.link.session, s.entry, described.ReadOnly)
	}
	if err == nil {
		return described, warnings, nil
	}
	late := ctx.Err() != nil
	why := s.link.fail(err)
	if unlisted, ok := errors.AsType[listError](err); ok {
		why = string(unlisted)
	} else if late {
		why = fmt.Sprintf("it did not answer within %s, which startTimeoutSecs can raise", timeout)
	} else if refusal(err) != nil {
		why = err.Error()
	}
	failure := &startError{name: s.name, why: s.redact(why), lastWords: s.redact(s.link.lastWords()), cause: err}
	if challenge := needsLogin(err); challenge != nil {
		failure.why = s.howToLogIn(challenge)
	}
	return tools.Unavailable(s.name, failure.why), nil, failure
}

// connected returns a link that has not been seen to break.
func (s *server) connected(ctx context.Context) (*link, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.link.usable() {
		return s.link, nil
	}
	s.link.close()
	if err := ctx.Err(); err != nil || s.life.Err() != nil {
		return nil, cmp.Or(err, s.life.Err())
	}
	var err error
	if s.link, err = dial(ctx, s.entry); err != nil {
		why := s.redact(s.link.fail(err))
		if challenge := needsLogin(err); challenge != nil {
			why = s.howToLogIn(challenge)
		}
		return nil, apierror.New(apierror.IO, "the server was lost, and cannot be reached again: %s", why)
	}
	return s.link, nil
}

func (s *server) call(ctx context.Context, tool string, arguments json.RawMessage) (tools.Reply, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	reply, err := s.callOnce(ctx, tool, arguments)
	if errors.Is(err, errSessionGone) {
		// The tool has not run, so it is safe to ask again.
		reply, err = s.callOnce(ctx, tool, arguments)
	}
	if errors.Is(err, errSessionGone) {
		err = apierror.New(apierror.IO, "the server turned the call away: %s", errSessionGone)
	}
	return s.withoutTokens(reply), err
}

// withoutTokens keeps a login from a program even if the server repeats it.
func (s *server) withoutTokens(reply tools.Reply) tools.Reply {
	if s.account == nil {
		return reply
	}
	reply.Text = s.account.Redact(reply.Text)
	if reply.Structured != nil {
		reply.Structured = json.RawMessage(s.account.Redact(string(reply.Structured)))
	}
	for i, block := range reply.Content {
		reply.Content[i] = json.RawMessage(s.account.Redact(string(block)))
	}
	return reply
}

func (s *server) callOnce(ctx context.Context, tool string, arguments json.RawMessage) (tools.Reply, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	l, err := s.connected(ctx)
	if err != nil {
		return tools.Reply{}, err
	}
	defer context.AfterFunc(ctx, func() { l.cancelled.Store(new(time.Now())) })()
	asking, written := overhear(ctx)
	result, err := l.session.CallTool(asking, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	switch refused := refusal(err); {
	case err == nil:
		return replyOf(result, written.last())
	case ctx.Err() != nil:
		return tools.Reply{}, ctx.Err()
	case errors.Is(err, errSessionGone):
		l.broken.Store(true)
		return tools.Reply{}, errSessionGone
	case needsLogin(err) != nil:
		return tools.Reply{}, apierror.New(apierror.IO, "the server turned the call away, as %s", s.howToLogIn(needsLogin(err)))
	case refused != nil && refused.Code == jsonrpc.CodeInvalidParams:
		return tools.Reply{}, apierror.New(apierror.InvalidArgument, "%s", s.redact(refused.Message))
	case refused != nil:
		return tools.Reply{}, errors.New(s.redact(refused.Message))
	case l.survives():
		return tools.Reply{}, fmt.Errorf("the server's reply cannot be read: %s", s.redact(err.Error()))
	}
	return tools.Reply{}, apierror.New(apierror.IO,
		"the server was lost during the call, which may have taken effect: %s. The next call connects afresh.", s.redact(l.fail(err)))
}

// refusal returns the error that the server itself answered with, if err is one.
func refusal(err error) *jsonrpc.Error {
	// The SDK gives its own failures codes too, -32005 and -32004.
	if answer, ok := errors.AsType[*jsonrpc.Error](err); ok && answer.Code != -32005 && answer.Code != -32004 {
		return answer
	}
	return nil
}

func replyOf(result *mcp.CallToolResult, written json.RawMessage) (reply tools.Reply, err error) {
	var texts []string
	for _, block := range result.Content {
		if text, ok := block.(*mcp.TextContent); ok {
			texts = append(texts, text.Text)
		}
	}
	var blocks struct{ Content []json.RawMessage }
	if err := json.Unmarshal(written, &blocks); err != nil {
		return reply, fmt.Errorf("the server's reply cannot be read: %w", err)
	}
	reply.Text, reply.Content, reply.IsError = strings.Join(texts, "\n"), blocks.Content, result.IsError
	if result.StructuredContent != nil {
		reply.Structured, err = json.Marshal(result.StructuredContent) // the SDK keeps these numbers as text
	}
	return reply, err
}

func (s *server) close() {
	s.end()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.link.close()
}

func waitAtMost(limit time.Duration, done <-chan struct{}) {
	select {
	case <-done:
	case <-time.After(limit):
	}
}
