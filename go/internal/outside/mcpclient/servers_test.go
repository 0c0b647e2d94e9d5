package mcpclient_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/outside/tools"
)

// misbehave makes a server one of a single era of the protocol, or one that prints among its messages.
func misbehave(server *mcp.Server, mode string) {
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			switch {
			case mode == "exits-on-discover" && method == "server/discover":
				os.Exit(1)
			case mode == "ignores-discover" && method == "server/discover":
				<-ctx.Done()
			case mode == "only-discover" && method == "initialize":
				return nil, &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "only 2026-07-28"}
			case mode == "chatty":
				fmt.Print("Handling ", method, "\r\n\n", `{"level":"info","id":2}`, "\n[1]\n[info] {\n\xff\n42\n")
			}
			return next(ctx, method, request)
		}
	})
}

func TestProcessesOfEveryEraAndManner(t *testing.T) {
	for _, mode := range []string{"exits-on-discover", "ignores-discover", "only-discover", "chatty"} {
		set, err := open(t, self(t, mode, object{"startTimeoutSecs": 20}))
		require.NoError(t, err, mode)
		assert.Equal(t, "a\nb", text(t, set, "echo"), mode)
	}
}

// methodOf leaves the request as it was.
func methodOf(r *http.Request) string {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	var message struct{ Method string }
	_ = json.Unmarshal(body, &message)
	return message.Method
}

func TestAnHTTPServerThatIgnoresDiscovery(t *testing.T) {
	t.Parallel()
	handler := mcp.NewStreamableHTTPHandler(fresh, nil)
	set, err := open(t, object{"headers": headers, "startTimeoutSecs": 20, "url": serveHTTP(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if methodOf(r) == "server/discover" {
			<-r.Context().Done()
			return
		}
		handler.ServeHTTP(w, r)
	}))})
	require.NoError(t, err)
	assert.Equal(t, "a\nb", text(t, set, "echo"))
}

func TestASessionThatIsForgottenIsStartedAgain(t *testing.T) {
	for _, c := range []struct {
		status int
		body   string
	}{
		{404, `{"jsonrpc":"2.0","id":"server-error","error":{"code":-32600,"message":"Session not found"}}`},
		{404, ""},
		{400, "Bad Request: No valid session ID provided"},
	} {
		var refusals, calls atomic.Int32
		handler := mcp.NewStreamableHTTPHandler(fresh, nil)
		set, err := open(t, object{"headers": headers, "url": serveHTTP(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch method := methodOf(r); {
			case method == "server/discover":
				w.WriteHeader(http.StatusBadRequest)
			case method == "tools/call" && calls.Add(1) > 0 && refusals.Add(-1) >= 0:
				w.WriteHeader(c.status)
				_, _ = io.WriteString(w, c.body)
			default:
				handler.ServeHTTP(w, r)
			}
		}))})
		require.NoError(t, err)
		refusals.Store(1)
		assert.Equal(t, "a\nb", text(t, set, "echo"), c.body)

		refusals.Store(100)
		_, err = call(t, set, "echo")
		assert.ErrorContains(t, err, "io-error: s/echo: the server turned the call away")
		assert.EqualValues(t, 4, calls.Load(), "each call is sent at most twice")
	}
}

func TestALargeResultIsCountedOnce(t *testing.T) {
	set, err := open(t, self(t, "plain", object{}))
	require.NoError(t, err)
	// The echo comes back both in a block and as the structured value.
	large := strings.Repeat("x", 10<<20)
	reply, err := tools.Caller(set.Servers)(t.Context(), "s", "echo", `{"n":"`+large+`"}`)
	require.NoError(t, err)
	assert.Equal(t, 2, strings.Count(reply, large))
}
