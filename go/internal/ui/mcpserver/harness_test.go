package mcpserver_test

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/bazelbuild/rules_go/go/runfiles"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The newest version of the protocol with sessions, and the first without.
const older, newer = "2025-11-25", "2026-07-28"

func runfile(t *testing.T, variable string) string {
	found, err := runfiles.Rlocation(os.Getenv(variable))
	require.NoError(t, err)
	return found
}

// server is one `gg mcp`, whose default language is Python.
type server struct {
	command         *exec.Cmd
	workspace, temp string
	url, token      string
}

func newServer(t *testing.T, flags ...string) *server {
	s := &server{workspace: t.TempDir(), temp: t.TempDir()}
	s.command = exec.Command(runfile(t, "GG"), append([]string{"mcp", "--language=python", "--workspace", s.workspace}, flags...)...)
	s.command.Env = append(os.Environ(), "TMPDIR="+s.temp)
	return s
}

// listen starts the server on a port of its own, and reads the address and the token that it announces.
func listen(t *testing.T, flags ...string) *server {
	s := newServer(t, append(flags, "--http=0")...)
	stderr, err := s.command.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, s.command.Start())
	t.Cleanup(func() {
		assert.NoError(t, s.command.Process.Signal(syscall.SIGTERM))
		_, _ = io.Copy(os.Stderr, stderr)
		assert.NoError(t, s.command.Wait())
		s.leftNothing(t)
	})
	lines := bufio.NewScanner(stderr)
	after := func(prefix string) string {
		lines.Scan()
		rest, found := strings.CutPrefix(lines.Text(), prefix)
		require.True(t, found, lines.Text())
		return rest
	}
	s.url, s.token = after("gg: serving MCP at "), after("gg: send the header Authorization: Bearer ")
	return s
}

func (s *server) leftNothing(t *testing.T) {
	left, err := os.ReadDir(s.temp)
	assert.NoError(t, err)
	assert.Empty(t, left)
}

func (s *server) write(t *testing.T, name, text string) {
	require.NoError(t, os.WriteFile(filepath.Join(s.workspace, name), []byte(text), 0o600))
}

func (s *server) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+s.token)
	return http.DefaultTransport.RoundTrip(r)
}

type client struct{ *mcp.ClientSession }

// connect uses HTTP if the server listens, and otherwise starts it on stdio.
func (s *server) connect(t *testing.T, version string) client {
	var transport mcp.Transport = &mcp.StreamableClientTransport{Endpoint: s.url, HTTPClient: &http.Client{Transport: s}}
	if s.url == "" {
		s.command.Stderr = os.Stderr
		transport = &mcp.CommandTransport{Command: s.command}
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: version})
	require.NoError(t, err)
	t.Cleanup(func() { _ = session.Close() })
	require.Equal(t, version, session.InitializeResult().ProtocolVersion)
	return client{session}
}

type arguments = map[string]any

func (c client) call(t *testing.T, wantError bool, tool string, a arguments) string {
	t.Helper()
	result, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: a})
	require.NoError(t, err)
	text := result.Content[0].(*mcp.TextContent).Text
	require.Equal(t, wantError, result.IsError, text)
	return text
}

func (c client) run(t *testing.T, program string) string {
	t.Helper()
	return c.call(t, false, "run_program", arguments{"program": program})
}
