// Package mcpserver offers gg to another agent as three MCP tools. docs/reference/mcp.md is its manual.
package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/gg/gg"
	"example.com/gg/internal/base/version"
	"example.com/gg/internal/ui/present"
)

// maxMessage is the size of the largest request. JSON can spell a byte of a program in six.
const maxMessage = 8 * gg.MaxSource

// Options configure a Server.
type Options struct {
	// Options are those of every language's sandbox. Their Language is the one for a call that names none.
	gg.Options
	// Budget is the most bytes of text in one result. The default is present.DefaultBudget.
	Budget int
}

// Server gives each client its own sandboxes, one for each language.
type Server struct {
	protocol *mcp.Server
	clients  *clients
	budget   int
	// life ends every call when it ends.
	life context.Context
	stop context.CancelFunc
}

// New opens the default language's sandbox, so that a bad setting refuses the launch. The server stops when ctx ends,
// and the caller must Close it.
func New(ctx context.Context, options Options) (*Server, error) {
	first, err := gg.NewSandboxContext(ctx, present.Options(options.Options))
	if err != nil {
		return nil, err
	}
	budget := cmp.Or(options.Budget, present.DefaultBudget)
	description, err := describeRun(first, budget)
	if err != nil {
		return nil, errors.Join(err, first.Close())
	}
	s := &Server{clients: &clients{first: first, bySession: map[*mcp.ServerSession]*client{}}, budget: budget}
	s.life, s.stop = context.WithCancel(ctx)
	s.protocol = mcp.NewServer(&mcp.Implementation{Name: "gg", Version: version.Number}, &mcp.ServerOptions{
		Instructions: instructions,
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	s.addTools(first.Language(), description)
	return s, nil
}

// Warnings are those of the default language's sandbox.
func (s *Server) Warnings() []string { return s.clients.first.Warnings() }

// ServeStdio serves one client until it closes its end or the server stops.
func (s *Server) ServeStdio(in io.ReadCloser, out io.WriteCloser) error {
	err := s.protocol.Run(s.life, &mcp.IOTransport{Reader: in, Writer: out, MaxLineLength: maxMessage})
	if s.life.Err() != nil {
		return nil
	}
	return err
}

// Close stops every program, and removes the sandboxes' temporary files.
func (s *Server) Close() error {
	s.stop()
	return s.clients.close()
}
