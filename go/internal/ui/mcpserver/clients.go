package mcpserver

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/gg/gg"
)

// maxClients is how many clients may have sandboxes at once.
const maxClients = 500

// clients holds each session's sandboxes. A call without a session gets one from the protocol's library, which ends with it.
type clients struct {
	// first runs nothing. The others are its siblings, and so share its outside servers.
	first *gg.Sandbox

	mu        sync.Mutex
	bySession map[*mcp.ServerSession]*client
	closed    bool
	leaving   sync.WaitGroup
}

// client is guarded by the mutex of clients.
type client struct {
	// sandboxes each open on their first call, by language.
	sandboxes map[string]func() (*gg.Sandbox, error)
	calls     int
	lastCall  time.Time
}

// use returns a session's sandbox for the language with this id, or for the default one. The caller calls done after its last use.
func (c *clients) use(session *mcp.ServerSession, language string) (box *gg.Sandbox, done func(), err error) {
	language = cmp.Or(language, c.first.Language())
	c.mu.Lock()
	own, err := c.admit(session)
	if err != nil {
		c.mu.Unlock()
		return nil, nil, err
	}
	open := own.sandboxes[language]
	if open == nil {
		open = sync.OnceValues(func() (*gg.Sandbox, error) { return c.first.Sibling(language) })
		own.sandboxes[language] = open
	}
	own.calls++
	c.mu.Unlock()

	box, err = open()
	done = func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		own.calls, own.lastCall = own.calls-1, time.Now()
		if err != nil {
			delete(own.sandboxes, language) // the next call tries again
		}
	}
	if err != nil {
		done()
	}
	return box, done, err
}

// admit makes room for a new client by ending the session that has been idle longest: many clients never end their own.
func (c *clients) admit(session *mcp.ServerSession) (*client, error) {
	if c.closed {
		return nil, context.Canceled
	}
	if known := c.bySession[session]; known != nil {
		return known, nil
	}
	if len(c.bySession) >= maxClients {
		var oldest *mcp.ServerSession
		for each, other := range c.bySession {
			if other.calls == 0 && (oldest == nil || other.lastCall.Before(c.bySession[oldest].lastCall)) {
				oldest = each
			}
		}
		if oldest == nil {
			return nil, &gg.UsageError{Err: errCrowded}
		}
		c.dismiss(oldest)
		go oldest.Close()
	}
	c.bySession[session] = &client{sandboxes: map[string]func() (*gg.Sandbox, error){}}
	go func() {
		_ = session.Wait()
		c.mu.Lock()
		defer c.mu.Unlock()
		c.dismiss(session)
	}()
	return c.bySession[session], nil
}

// dismiss begins to close a session's sandboxes.
func (c *clients) dismiss(session *mcp.ServerSession) {
	own := c.bySession[session]
	if own == nil {
		return
	}
	delete(c.bySession, session)
	for _, open := range own.sandboxes {
		c.leaving.Go(func() {
			if box, err := open(); err == nil {
				_ = box.Close() // its client has gone, so there is nobody to tell
			}
		})
	}
}

func (c *clients) close() error {
	c.mu.Lock()
	c.closed = true
	for session := range c.bySession {
		c.dismiss(session)
	}
	c.mu.Unlock()
	c.leaving.Wait()
	return c.first.Close()
}
