package mcpclient

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/gg/internal/tools"
	"example.com/gg/internal/version"
)

// cancelTime is left for the notice of a cancellation to go out, which the SDK sends in the background.
const cancelTime = 250 * time.Millisecond

// link is one connection to a server, from its start to its end.
type link struct {
	session *mcp.ClientSession
	// process is nil for a server that is reached by HTTP.
	process *process
	// hangUp ends the context that the connection lives in.
	hangUp func()
	broken atomic.Bool
	// cancelled is when a call was last given up on.
	cancelled atomic.Pointer[time.Time]
	once      sync.Once
}

// dial starts or reaches a server. It returns a link even with an error, to explain that error, and the caller must close it.
func dial(ctx context.Context, e *entry) (l *link, err error) {
	// Some transports live in the context that they are connected in, so ctx ends it only for now.
	life, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, hangUp)()
	l = &link{hangUp: hangUp}
	var transport mcp.Transport
	switch {
	case e.Command != "":
		if l.process, err = startProcess(e); err != nil {
			return l, err
		}
		transport = overheard{l.process.transport}
	case e.Type == "sse":
		transport = overheard{&mcp.SSEClientTransport{Endpoint: e.URL, HTTPClient: httpClient(e), MaxEventSize: 2 * tools.MaxBytes}}
	default:
		transport = &mcp.StreamableClientTransport{
			Endpoint: e.URL, HTTPClient: httpClient(e), MaxEventSize: 2 * tools.MaxBytes, DisableStandaloneSSE: true,
		}
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "gg", Version: version.Number}, &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}})
	if l.session, err = client.Connect(life, transport, nil); err != nil {
		return l, err
	}
	go func() {
		_ = l.session.Wait()
		l.broken.Store(true)
	}()
	return l, nil
}

func (l *link) usable() bool { return !l.broken.Load() && (l.process == nil || !l.process.hasEnded()) }

// survives tells, after a failed call, a process whose reply was malformed from one that is going.
func (l *link) survives() bool {
	if l.process == nil {
		return false
	}
	waitAtMost(grace, l.process.ended)
	return l.usable()
}

func (l *link) close() {
	l.once.Do(func() {
		l.broken.Store(true)
		if at := l.cancelled.Load(); at != nil {
			time.Sleep(cancelTime - time.Since(*at))
		}
		if l.process != nil {
			l.process.stop()
		}
		closed := make(chan struct{})
		go func() {
			defer close(closed)
			if l.session != nil {
				_ = l.session.Close()
			}
		}()
		waitAtMost(grace, closed)
		l.hangUp()
	})
}

// fail closes the link, and says what went wrong with it.
func (l *link) fail(err error) string {
	l.close()
	if l.process != nil {
		return l.process.explain(err)
	}
	// The address may hold a key.
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err
	}
	return err.Error()
}

// lastWords is the end of a closed server's standard error, for a person.
func (l *link) lastWords() string {
	if l.process == nil || len(l.process.stderr) == 0 {
		return ""
	}
	return "\nIts standard error ends:\n" + strings.TrimSpace(strings.ToValidUTF8(string(l.process.stderr), ""))
}

// httpClient sends the entry's headers, and so follows no redirect to another origin.
func httpClient(e *entry) *http.Client {
	return &http.Client{
		Transport: withHeaders(e.Headers),
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if first := via[0].URL; next.URL.Scheme != first.Scheme || next.URL.Host != first.Host || len(via) > 5 {
				return fmt.Errorf("it redirects to %s, where gg does not follow", cmp.Or(next.URL.Host, "nowhere"))
			}
			return nil
		},
	}
}

type withHeaders map[string]string

func (h withHeaders) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, value := range h {
		request.Header.Set(name, strings.TrimSpace(value))
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil {
		response.Body = overheardBody(request.Context(), response.Body)
	}
	return response, err
}
