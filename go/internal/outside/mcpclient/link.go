package mcpclient

import (
	"errors"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// cancelTime is left for the notice of a cancellation to go out, which the SDK sends in the background.
const cancelTime = 250 * time.Millisecond

// link is one connection to a server, from its start to its end.
type link struct {
	session *mcp.ClientSession
	// process is nil for a server that is reached by HTTP.
	process *process
	web     web
	// hangUp ends the context that the connection lives in.
	hangUp func()
	broken atomic.Bool
	// cancelled is when a call was last given up on.
	cancelled atomic.Pointer[time.Time]
	once      sync.Once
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

// lastWords is the end of what a closed server printed, for a person.
func (l *link) lastWords() string {
	if l.process == nil {
		return ""
	}
	return l.process.stray.under("Its standard output, where it is not MCP, ends:") + l.process.stderr.under("Its standard error ends:")
}
