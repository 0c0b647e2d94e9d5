package wasm

import (
	"sync"
	"time"
)

// clock counts a guest's time down, except while it is paused.
type clock struct {
	mu        sync.Mutex
	remaining time.Duration
	// since is when the clock last started. It is zero while the clock is paused.
	since time.Time
}

func newClock(budget time.Duration) *clock { return &clock{remaining: budget, since: time.Now()} }

func (c *clock) left() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.since.IsZero() {
		return c.remaining
	}
	return c.remaining - time.Since(c.since)
}

func (c *clock) pause() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.remaining -= time.Since(c.since)
	c.since = time.Time{}
}

func (c *clock) resume() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.since = time.Now()
}
