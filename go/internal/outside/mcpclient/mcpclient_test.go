package mcpclient_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/outside/mcpclient"
	"example.com/gg/internal/outside/tools"
)

type object = map[string]any

// TestMain makes the test binary a server, when its first argument is "serve".
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "serve" {
		os.Exit(m.Run())
	}
	server := newServer()
	misbehave(server, os.Args[2])
	switch os.Args[2] {
	case "crashing":
		fmt.Println("Usage: serve")
		fmt.Fprintln(os.Stderr, "cannot log in with", os.Getenv("TOKEN"))
		os.Exit(3)
	case "nesting":
		// Should the guard fail, the second of these goes no further.
		if os.Mkdir("started", 0o700) != nil {
			os.Exit(1)
		}
		_, err := mcpclient.Open(context.Background(), "mes serveurs é.json", "")
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	case "chatty":
		fmt.Println("Welcome!")
	case "silent":
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	case "circling":
		server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
			return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
				if method == "tools/list" {
					return &mcp.ListToolsResult{NextCursor: "again"}, nil
				}
				return next(ctx, method, request)
			}
		})
	}
	_ = server.Run(context.Background(), &mcp.StdioTransport{})
	if os.Args[2] == "stubborn" {
		time.Sleep(time.Hour)
	}
}

func newServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "mock"}, &mcp.ServerOptions{PageSize: 2, Instructions: "Mind the gap."})
	say := func(text string) *mcp.CallToolResult {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
	}
	var hanging atomic.Int32
	schema := json.RawMessage(`{"type":"object","properties":{"n":{"maximum":18446744073709551615}}}`)
	for _, name := range []string{"die", "echo", "env", "fail", "hang", "hanging", "pid", "refuse"} {
		server.AddTool(&mcp.Tool{Name: name, InputSchema: schema}, func(ctx context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			switch name {
			case "die":
				os.Exit(7)
			case "env":
				dir, err := os.Getwd()
				return say(strings.Join(append(os.Environ(), "in "+dir), " ")), err
			case "fail":
				return &mcp.CallToolResult{IsError: true, Content: say("on fire").Content}, nil
			case "hang":
				hanging.Add(1)
				<-ctx.Done()
				hanging.Add(-1)
			case "hanging":
				return say(fmt.Sprint(hanging.Load())), nil
			case "pid":
				return say(strconv.Itoa(os.Getpid())), nil
			case "refuse":
				return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "no such city"}
			}
			return &mcp.CallToolResult{StructuredContent: r.Params.Arguments, Content: []mcp.Content{
				&mcp.TextContent{Text: "a"}, &mcp.ImageContent{Data: []byte("x"), MIMEType: "image/png"},
				&mcp.TextContent{Text: "b", Meta: mcp.Meta{"sent": r.Params.Arguments}},
			}}, nil
		})
	}
	return server
}

func self(t *testing.T, mode string, more object) object {
	path, err := os.Executable()
	require.NoError(t, err)
	more["command"], more["args"] = path, []string{"serve", mode}
	return more
}

func write(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "mes serveurs é.json")
	require.NoError(t, os.WriteFile(path, []byte("\uFEFF"+strings.ReplaceAll(text, "\n", "\r\n")), 0o600))
	return path
}

func open(t *testing.T, entry object) (*mcpclient.Set, error) {
	text, err := json.MarshalIndent(object{"mcpServers": object{"s": entry}}, "", " ")
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	set, err := mcpclient.Open(ctx, write(t, string(text)), "")
	require.NoError(t, err)
	t.Cleanup(set.Close)
	return set, set.Unstarted
}

func call(t *testing.T, set *mcpclient.Set, tool string) (string, error) {
	return tools.Caller(set.Servers)(t.Context(), "s", tool, `{"n":[9007199254740993,18446744073709551615]}`)
}

func text(t *testing.T, set *mcpclient.Set, tool string) string {
	reply, err := set.Servers[0].Call(t.Context(), tool, json.RawMessage("{}"))
	require.NoError(t, err)
	return reply.Text
}

func serveHTTP(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer dummy-token" {
			http.Error(w, "no", http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

var (
	headers = object{"Authorization": "Bearer dummy-token"}
	fresh   = func(*http.Request) *mcp.Server { return newServer() }
)

func TestEachTransport(t *testing.T) {
	for name, entry := range map[string]object{
		"stdio": self(t, "plain", object{}),
		"http":  {"url": serveHTTP(t, mcp.NewStreamableHTTPHandler(fresh, nil)), "headers": headers},
		"json":  {"url": serveHTTP(t, mcp.NewStreamableHTTPHandler(fresh, &mcp.StreamableHTTPOptions{JSONResponse: true})), "headers": headers},
		"sse":   {"url": serveHTTP(t, mcp.NewSSEHandler(fresh, nil)), "headers": headers, "type": "sse"},
	} {
		t.Run(name, func(t *testing.T) {
			set, err := open(t, entry)
			require.NoError(t, err)
			assert.Len(t, set.Servers[0].Tools, 8, "from four pages")
			assert.Equal(t, `{"properties":{"n":{"maximum":18446744073709551615}},"type":"object"}`, string(set.Servers[0].Tools[7].InputSchema))
			assert.Equal(t, "Mind the gap.", set.Servers[0].Instructions)

			_, err = call(t, set, "fail")
			assert.EqualError(t, err, "other: s/fail: on fire")
			_, err = call(t, set, "refuse")
			assert.EqualError(t, err, "invalid-argument: s/refuse: no such city")

			// The server is told of a call that gg gives up on.
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			go func() { _, _ = tools.Caller(set.Servers)(ctx, "s", "hang", "{}") }()
			for _, want := range []string{"1", "0"} {
				require.Eventually(t, func() bool { return text(t, set, "hanging") == want }, time.Minute, 5*time.Millisecond)
				cancel()
			}

			reply, err := call(t, set, "echo")
			require.NoError(t, err)
			assert.Equal(t, `{"text":"a\nb","content":[{"type":"text","text":"a"},{"type":"image","mimeType":"image/png","data":"eA=="},`+
				`{"type":"text","text":"b","_meta":{"sent":{"n":[9007199254740993,18446744073709551615]}}}],`+
				`"structured":{"n":[9007199254740993,18446744073709551615]}}`, reply)
		})
	}
}

func TestAServerGetsOnlyTheEnvironmentThatItsEntryNames(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "dummy-key")
	t.Setenv("SHARED", "by name")
	set, err := open(t, self(t, "plain", object{"env": object{"A": "${SHARED}", "B": "${NOT_SET_HERE:-fallback}"}, "cwd": ".."}))
	require.NoError(t, err)
	env := text(t, set, "env")
	assert.Contains(t, env, "A=by name B=fallback")
	assert.Contains(t, env, "PATH=")
	assert.True(t, strings.HasSuffix(env, "in "+filepath.Dir(t.TempDir())), env)
	assert.NotContains(t, env, "dummy-key")
	assert.NotContains(t, env, "SHARED")
}

func TestAToolThatHangsTimesOut(t *testing.T) {
	set, err := open(t, self(t, "plain", object{"timeoutSecs": 0.05}))
	require.NoError(t, err)
	_, err = call(t, set, "hang")
	assert.ErrorContains(t, err, "limit-exceeded: s/hang: the tool did not answer within 50ms")
}

func TestAServerThatDiesIsStartedAgain(t *testing.T) {
	set, err := open(t, self(t, "plain", object{}))
	require.NoError(t, err)
	first := text(t, set, "pid")
	_, err = call(t, set, "die")
	assert.ErrorContains(t, err, "io-error: s/die: the server was lost during the call, which may have taken effect: it exited with status 7")
	assert.NotEqual(t, first, text(t, set, "pid"))
}

func TestAnHTTPServerThatRestartsIsReachedAgain(t *testing.T) {
	var handler atomic.Pointer[mcp.StreamableHTTPHandler]
	handler.Store(mcp.NewStreamableHTTPHandler(fresh, nil))
	address := serveHTTP(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if current := handler.Load(); current != nil {
			current.ServeHTTP(w, r)
			return
		}
		panic(http.ErrAbortHandler)
	}))
	set, err := open(t, object{"url": address + "/?key=in-the-address", "headers": headers})
	require.NoError(t, err)
	handler.Store(nil)
	for _, want := range []string{"was lost during the call", "cannot be reached again"} {
		_, err = call(t, set, "echo")
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "in-the-address")
	}
	handler.Store(mcp.NewStreamableHTTPHandler(fresh, nil))
	assert.Equal(t, "a\nb", text(t, set, "echo"))
}

func TestCloseEndsAServerThatWouldStay(t *testing.T) {
	set, err := open(t, self(t, "stubborn", object{}))
	require.NoError(t, err)
	pid, err := strconv.Atoi(text(t, set, "pid"))
	require.NoError(t, err)
	set.Close()
	assert.ErrorIs(t, syscall.Kill(pid, 0), syscall.ESRCH)
	_, err = call(t, set, "pid")
	assert.Error(t, err, "a closed server is not started again")
}

func TestAServerThatDoesNotStartSaysWhy(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("gg followed a redirect") }))
	defer elsewhere.Close()
	redirecting := serveHTTP(t, http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect))
	for want, entry := range map[string]object{
		"it exited with status 3\nIts standard output, where it is not MCP, ends:\nUsage: serve\nIts standard error ends:\ncannot log in with [redacted]": self(t, "crashing", object{"env": object{"TOKEN": "dummy-token"}}),

		"the variable NOT_SET_HERE, which is not set": {"url": "${env:NOT_SET_HERE}"},
		"only VS Code can fill in":                    {"command": "a", "args": []string{"${input:api-key}"}},
		"needs a login":                               {"url": redirecting},
		"it did not answer within 50ms":               self(t, "silent", object{"startTimeoutSecs": 0.05}),
		"starts gg with that same file":               self(t, "nesting", object{}),
		"goes round in a circle":                      self(t, "circling", object{}),
		"is not a folder":                             self(t, "plain", object{"cwd": "missing"}),
		`there is no program "no-such" on the PATH`:   {"command": "no-such"},
		"Unauthorized":                                {"url": redirecting, "headers": object{"Authorization": "Bearer wrong"}},
		"where gg does not follow":                    {"url": redirecting, "headers": headers},
	} {
		set, err := open(t, entry)
		require.ErrorContains(t, err, `the MCP server "s" did not start: `)
		assert.ErrorContains(t, err, want)
		assert.Equal(t, []string{err.Error()}, set.Warnings)
		_, err = call(t, set, "echo")
		assert.ErrorContains(t, err, "io-error: s/echo: the server did not start: ")
		assert.NotContains(t, err.Error(), "standard error")
	}
}

func TestToolsCanBeLeftOut(t *testing.T) {
	set, err := open(t, self(t, "plain", object{"includeTools": []string{"echo", "die"}, "excludeTools": []string{"die", "dye"}, "autoApprove": true}))
	require.NoError(t, err)
	assert.Len(t, set.Servers[0].Tools, 1)
	assert.Equal(t, []string{`the server "s": gg ignores its key "autoApprove"`, `the server "s" has no tool "dye" to include or exclude`}, set.Warnings)
	_, err = call(t, set, "die")
	assert.ErrorContains(t, err, "not-found")

	set, err = open(t, object{"command": "${NOT_SET_HERE}", "disabled": true})
	require.NoError(t, err)
	assert.Empty(t, set.Servers)
}

func TestBadFiles(t *testing.T) {
	entry := func(text string) string { return `{"mcpServers": {"s": ` + text + `}}` }
	for text, want := range map[string]string{
		"":                                      "is not valid JSON",
		"{\n\n,}":                               "is not valid JSON: line 3",
		`{"tools": {}}`:                         `must hold an object of the form {"mcpServers"`,
		entry(`3`):                              "its entry cannot be a JSON number",
		entry(`null`):                           "either a command or a url",
		entry(`{"command": "a", "url": "b"}`):   "either a command or a url",
		entry(`{"command": "a", "args": "b"}`):  "args cannot be a JSON string",
		entry(`{"command": "a", "type": "ws"}`): `its type cannot be "ws"`,
		entry(`{"url": "nowhere"}`):             "starts with http://",
		entry(`{"command": "a", "timeoutSecs": -1}`): "must be positive",
		entry(`{"command": "a", "env": {"A": []}}`):  "cannot be a JSON array",
	} {
		_, err := mcpclient.Open(t.Context(), write(t, text), "")
		assert.ErrorContains(t, err, want, text)
	}
}
