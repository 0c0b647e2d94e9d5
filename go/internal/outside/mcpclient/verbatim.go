package mcpclient

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// verbatim overhears the result of a request as the server wrote it. The SDK rounds the integers in a schema and in a
// content block, and drops the fields that it does not know.
type verbatim struct {
	mu     sync.Mutex
	result json.RawMessage
	// bodies are those of the request's responses, on streamable HTTP.
	bodies []*bytes.Buffer
}

type verbatimKey struct{}

// overhear returns the context for one request.
func overhear(ctx context.Context) (context.Context, *verbatim) {
	v := &verbatim{}
	return context.WithValue(ctx, verbatimKey{}, v), v
}

// last returns the latest result, or nil if none came over the connection.
func (v *verbatim) last() json.RawMessage {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, body := range slices.Backward(v.bodies) {
		for _, data := range slices.Backward(messagesOf(body.String())) {
			var message struct{ Result json.RawMessage }
			if json.Unmarshal([]byte(data), &message) == nil && message.Result != nil {
				return message.Result
			}
		}
	}
	return v.result
}

// messagesOf returns a body that is JSON, or else the data of each of its server-sent events.
func messagesOf(body string) []string {
	if strings.HasPrefix(strings.TrimSpace(body), "{") {
		return []string{body}
	}
	var messages []string
	for event := range strings.SplitSeq(strings.ReplaceAll(body, "\r\n", "\n"), "\n\n") {
		var data strings.Builder
		for line := range strings.Lines(event) {
			if piece, ok := strings.CutPrefix(line, "data:"); ok {
				data.WriteString(piece)
			}
		}
		messages = append(messages, data.String())
	}
	return messages
}

// overheardBody copies a response for the request that ctx belongs to. The SDK's connection for streamable HTTP has
// private methods that a wrapper would hide, so that transport is overheard here.
func overheardBody(ctx context.Context, body io.ReadCloser) io.ReadCloser {
	v, ok := ctx.Value(verbatimKey{}).(*verbatim)
	if !ok {
		return body
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	copied := &bytes.Buffer{}
	v.bodies = append(v.bodies, copied)
	return tee{body, v, copied}
}

type tee struct {
	io.ReadCloser
	owner  *verbatim
	copied *bytes.Buffer
}

func (t tee) Read(p []byte) (int, error) {
	n, err := t.ReadCloser.Read(p)
	t.owner.mu.Lock()
	defer t.owner.mu.Unlock()
	t.copied.Write(p[:n])
	return n, err
}

// overheard is a transport on which all responses share one stream.
type overheard struct{ mcp.Transport }

func (t overheard) Connect(ctx context.Context) (mcp.Connection, error) {
	connection, err := t.Transport.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &overheardConnection{Connection: connection}, nil
}

type overheardConnection struct {
	mcp.Connection
	// waiting holds a *verbatim by its request's id.
	waiting sync.Map
}

func (c *overheardConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && ctx.Value(verbatimKey{}) != nil {
		c.waiting.Store(request.ID, ctx.Value(verbatimKey{}))
		context.AfterFunc(ctx, func() { c.waiting.Delete(request.ID) })
	}
	return c.Connection.Write(ctx, message)
}

func (c *overheardConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	if response, ok := message.(*jsonrpc.Response); ok {
		if waiter, ok := c.waiting.LoadAndDelete(response.ID); ok {
			v := waiter.(*verbatim)
			v.mu.Lock()
			defer v.mu.Unlock()
			v.result = response.Result
		}
	}
	return message, err
}
