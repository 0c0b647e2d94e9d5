// Package acpserver is `gg acp`: conversations for an editor, over the Agent Client Protocol. A session is a run, and has its id.
package acpserver

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/coder/acp-go-sdk"

	"example.com/gg/gg"
	"example.com/gg/internal/base/version"
	"example.com/gg/internal/config"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/record"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/ui/runlist"
)

// settle is how long after a session's response its commands are offered. A client drops what it is told of a session
// that it has yet to hear of, and the library has no way to send something after a response.
const settle = 100 * time.Millisecond

type server struct {
	life    context.Context
	options gg.RunOptions
	// client is set once ready is closed.
	client *acp.AgentSideConnection
	ready  chan struct{}

	mu       sync.Mutex
	sessions map[acp.SessionId]*session
}

// Serve serves one client until it leaves or ctx ends. options must name their Runs. Each session has the client's workspace.
func Serve(ctx context.Context, options gg.RunOptions, in io.Reader, out io.Writer) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	s := &server{life: ctx, options: options, ready: make(chan struct{}), sessions: map[acp.SessionId]*session{}}
	s.client = acp.NewAgentSideConnection(s, out, in)
	s.client.SetLogger(slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})))
	close(s.ready)
	select {
	case <-s.client.Done():
	case <-ctx.Done():
	}
	cancel()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, open := range s.sessions {
		err = errors.Join(err, open.close())
	}
	return err
}

// refusal puts the cause in the message, which is what an editor shows.
func refusal(err error) error {
	return acp.NewRequestError(acp.NewInvalidParams(nil).Code, err.Error(), nil)
}

func (s *server) Initialize(context.Context, acp.InitializeRequest) (acp.InitializeResponse, error) {
	return acp.InitializeResponse{
		ProtocolVersion: acp.ProtocolVersionNumber, AgentInfo: &acp.Implementation{Name: "gg", Version: version.Number}, AuthMethods: []acp.AuthMethod{},
		AgentCapabilities: acp.AgentCapabilities{
			LoadSession: true, McpCapabilities: acp.McpCapabilities{Http: true, Sse: true}, PromptCapabilities: acp.PromptCapabilities{EmbeddedContext: true},
			SessionCapabilities: acp.SessionCapabilities{
				List: &acp.SessionListCapabilities{}, Resume: &acp.SessionResumeCapabilities{}, Close: &acp.SessionCloseCapabilities{},
			},
		},
	}, nil
}

func (s *server) NewSession(ctx context.Context, request acp.NewSessionRequest) (acp.NewSessionResponse, error) {
	opened, err := s.open(ctx, "", request.Cwd, request.McpServers)
	if err != nil {
		return acp.NewSessionResponse{}, err
	}
	time.AfterFunc(settle, opened.greet)
	return acp.NewSessionResponse{SessionId: opened.id}, nil
}

func (s *server) LoadSession(ctx context.Context, request acp.LoadSessionRequest) (acp.LoadSessionResponse, error) {
	opened, err := s.reopen(ctx, request.SessionId, request.Cwd, request.McpServers)
	if err == nil {
		err = opened.replay()
		opened.greet()
	}
	return acp.LoadSessionResponse{}, err
}

func (s *server) ResumeSession(ctx context.Context, request acp.ResumeSessionRequest) (acp.ResumeSessionResponse, error) {
	opened, err := s.reopen(ctx, request.SessionId, request.Cwd, request.McpServers)
	if err == nil {
		time.AfterFunc(settle, opened.greet)
	}
	return acp.ResumeSessionResponse{}, err
}

func (s *server) reopen(ctx context.Context, id acp.SessionId, cwd string, servers []acp.McpServer) (*session, error) {
	if !record.IsID(string(id)) {
		return nil, refusal(record.UnknownRun(s.options.Runs, string(id)))
	}
	if worked := runlist.Glance(s.options.Runs, string(id)).Workspace; worked != "" && worked != launch.Resolve(cwd) {
		return nil, refusal(fmt.Errorf("the run %s worked in %s, not in %s", id, worked, cwd))
	}
	return s.open(ctx, id, cwd, servers)
}

func (s *server) open(ctx context.Context, id acp.SessionId, cwd string, servers []acp.McpServer) (*session, error) {
	if !filepath.IsAbs(cwd) {
		return nil, refusal(fmt.Errorf("cwd must be an absolute path, and %q is not", cwd))
	}
	if s.options.Workspace != "" && launch.Resolve(cwd) != launch.Resolve(s.options.Workspace) {
		return nil, refusal(fmt.Errorf("gg was started for the workspace %s, not for %s", s.options.Workspace, cwd))
	}
	if wide := config.TooWide(cwd); wide != "" && s.options.Workspace == "" {
		return nil, refusal(fmt.Errorf("the editor has opened %s, all of which gg could then change: open a project, or name it with --workspace", wide))
	}
	entries, err := serverEntries(servers)
	if err != nil {
		return nil, refusal(err)
	}
	<-s.ready
	options := gg.ConversationOptions{RunOptions: s.options, MCPServers: entries}
	options.Resume, options.Workspace = string(id), cwd
	opened, err := newSession(ctx, s.life, s.client, options)
	if err != nil {
		return nil, refusal(err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.life.Err() != nil {
		return nil, errors.Join(s.life.Err(), opened.close())
	}
	if old := s.sessions[opened.id]; old != nil {
		err = old.close()
	}
	s.sessions[opened.id] = opened
	return opened, err
}

// serverEntries writes a client's servers as an mcpServers file would.
func serverEntries(servers []acp.McpServer) (entries map[string]json.RawMessage, err error) {
	remote := func(kind, url string, given []acp.HttpHeader) map[string]any {
		headers := map[string]string{}
		for _, header := range given {
			headers[header.Name] = header.Value
		}
		return map[string]any{"type": kind, "url": url, "headers": headers}
	}
	entries = map[string]json.RawMessage{}
	for _, server := range servers {
		var name string
		var entry map[string]any
		switch {
		case server.Stdio != nil:
			env := map[string]string{}
			for _, variable := range server.Stdio.Env {
				env[variable.Name] = variable.Value
			}
			name, entry = server.Stdio.Name, map[string]any{"command": server.Stdio.Command, "args": server.Stdio.Args, "env": env}
		case server.Http != nil:
			name, entry = server.Http.Name, remote("http", server.Http.Url, server.Http.Headers)
		case server.Sse != nil:
			name, entry = server.Sse.Name, remote("sse", server.Sse.Url, server.Sse.Headers)
		default:
			return nil, errors.New("gg reaches MCP servers only over stdio, http and sse")
		}
		if entries[name] != nil {
			return nil, fmt.Errorf("two MCP servers are named %q", name)
		}
		if entries[name], err = json.Marshal(entry); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

func (s *server) session(id acp.SessionId) (*session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sessions[id] == nil {
		return nil, refusal(fmt.Errorf("the session %q is not open: start one, or load it", id))
	}
	return s.sessions[id], nil
}

func (s *server) Prompt(ctx context.Context, request acp.PromptRequest) (acp.PromptResponse, error) {
	open, err := s.session(request.SessionId)
	if err != nil {
		return acp.PromptResponse{}, err
	}
	return open.prompt(ctx, request.Prompt)
}

// Cancel has nothing to do, as the library ends the prompt's context.
func (*server) Cancel(context.Context, acp.CancelNotification) error { return nil }

func (s *server) CloseSession(_ context.Context, request acp.CloseSessionRequest) (acp.CloseSessionResponse, error) {
	open, err := s.session(request.SessionId)
	if err != nil {
		return acp.CloseSessionResponse{}, err
	}
	s.mu.Lock()
	delete(s.sessions, open.id)
	s.mu.Unlock()
	return acp.CloseSessionResponse{}, open.close()
}

func (s *server) ListSessions(_ context.Context, request acp.ListSessionsRequest) (acp.ListSessionsResponse, error) {
	runs, err := runlist.List(s.options.Runs)
	list := []acp.SessionInfo{}
	for _, run := range (runlist.Filter{Workspace: *cmp.Or(request.Cwd, new(""))}).Apply(runs) {
		if run.Problem == nil {
			list = append(list, acp.SessionInfo{
				SessionId: acp.SessionId(run.ID), Cwd: run.Workspace, UpdatedAt: new(run.Updated.UTC().Format(time.RFC3339)),
				Title: new(excerpt.Line(strings.Join(strings.Fields(run.Start.Task), " "), 100)),
			})
		}
	}
	return acp.ListSessionsResponse{Sessions: list}, err
}

// gg offers none of the rest.

func (*server) Authenticate(context.Context, acp.AuthenticateRequest) (none acp.AuthenticateResponse, _ error) {
	return none, acp.NewMethodNotFound(acp.AgentMethodAuthenticate)
}

func (*server) Logout(context.Context, acp.LogoutRequest) (none acp.LogoutResponse, _ error) {
	return none, acp.NewMethodNotFound(acp.AgentMethodLogout)
}

func (*server) DeleteSession(context.Context, acp.DeleteSessionRequest) (none acp.DeleteSessionResponse, _ error) {
	return none, acp.NewMethodNotFound(acp.AgentMethodSessionDelete)
}

func (*server) SetSessionMode(context.Context, acp.SetSessionModeRequest) (none acp.SetSessionModeResponse, _ error) {
	return none, acp.NewMethodNotFound(acp.AgentMethodSessionSetMode)
}

func (*server) SetSessionConfigOption(context.Context, acp.SetSessionConfigOptionRequest) (none acp.SetSessionConfigOptionResponse, _ error) {
	return none, acp.NewMethodNotFound(acp.AgentMethodSessionSetConfigOption)
}
