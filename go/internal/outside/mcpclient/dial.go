package mcpclient

import (
	"context"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/gg/internal/base/version"
	"example.com/gg/internal/outside/tools"
)

const (
	// maxMessage has room for a result's content and its structured value, each with escapes that gg would not write.
	maxMessage = 4 * tools.MaxBytes
	// lastWithInitialize is the newest version of the protocol that starts with `initialize` and not `server/discover`.
	lastWithInitialize = "2025-11-25"
	// probeTime is how long an HTTP server has to answer `server/discover` before it is taken for an older one.
	probeTime = 3 * time.Second
)

// approach is one way to open a connection.
type approach struct {
	// sse chooses the older HTTP transport.
	sse bool
	// discover starts with `server/discover`, and waits for its answer as long as the start may take.
	discover bool
}

// dial starts or reaches a server. It returns a link even with an error, to explain that error, and the caller must close it.
//
// A process is first sent `initialize`. Older servers exit on `server/discover` or ignore it, and that silence cannot be
// told from a slow start, whereas a server that has only the newer protocol refuses `initialize` at once.
func dial(ctx context.Context, e *entry) (*link, error) {
	first, err := connect(ctx, e, approach{sse: e.Type == "sse"})
	if err == nil || e.Type == "sse" {
		return first, err
	}
	var others []approach
	if refusal(err) != nil {
		others = append(others, approach{discover: true})
	}
	if first.web.noPost.Load() {
		others = append(others, approach{sse: true})
	}
	for _, way := range others {
		first.close()
		next, nextErr := connect(ctx, e, way)
		if nextErr == nil || needsLogin(nextErr) != nil {
			return next, nextErr
		}
		next.close()
	}
	return first, err
}

func connect(ctx context.Context, e *entry, way approach) (l *link, err error) {
	// Some transports live in the context that they are connected in, so ctx ends it only for now.
	life, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, hangUp)()
	l = &link{hangUp: hangUp, web: web{entry: e}}
	client := mcp.NewClient(&mcp.Implementation{Name: "gg", Version: version.Number}, &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}})
	options := &mcp.ClientSessionOptions{ProtocolVersion: lastWithInitialize}
	if way.discover {
		options = nil
	}
	var transport mcp.Transport
	switch {
	case e.unset != nil:
		return l, e.unset
	case e.Command != "":
		if l.process, err = startProcess(e); err != nil {
			return l, err
		}
		transport = overheard{l.process.transport}
	case way.sse:
		transport = overheard{&mcp.SSEClientTransport{Endpoint: e.URL, HTTPClient: l.web.client(), MaxEventSize: maxMessage}}
	default:
		transport = &mcp.StreamableClientTransport{Endpoint: e.URL, HTTPClient: l.web.client(), MaxEventSize: maxMessage, DisableStandaloneSSE: true}
		if options = nil; !way.discover {
			client.AddSendingMiddleware(boundProbe)
		}
	}
	if l.session, err = client.Connect(life, transport, options); err != nil {
		return l, err
	}
	go func() {
		_ = l.session.Wait()
		l.broken.Store(true)
	}()
	return l, nil
}

// boundProbe has the SDK go on to `initialize` if `server/discover` is not answered.
func boundProbe(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method == "server/discover" {
			var cancel func()
			ctx, cancel = context.WithTimeout(ctx, probeTime)
			defer cancel()
		}
		return next(ctx, method, request)
	}
}
