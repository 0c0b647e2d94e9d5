package wasm

import (
	"context"
	"io"
	"math"
	"runtime/cgo"
	"sync"
	"time"
)

// lull is how long no guest of a component must have run before a spare is made, so that it takes no core from a turn.
const lull = time.Millisecond

// spare holds an instance that was made before its call, and in which nothing has run. A nil *spare holds none.
// It saves 0.8 ms of a Python turn of 2.5.
type spare struct {
	mu sync.Mutex
	// running counts the component's guests.
	running int
	timer   *time.Timer
	closed  bool

	ready *instance
	// links and memory are what ready was made with.
	links  *links
	memory int64
}

// InstantiateAhead has the component's next instance made between calls. Its instantiation must call no import.
// It must be called before the first Run.
func (c *Component) InstantiateAhead() {
	s := &spare{}
	s.timer = time.AfterFunc(math.MaxInt64, func() { s.make(c) })
	c.spare = s
}

// take counts a guest in, and returns the instance for it if there is one that suits.
func (s *spare) take(l *links, memory int64) *instance {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running++
	if s.links != l || s.memory != memory {
		s.drop()
	}
	taken := s.ready
	s.ready, s.links, s.memory = nil, l, memory
	return taken
}

// replenish counts a guest out, and makes the next instance after a lull.
func (s *spare) replenish() {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running--; s.running == 0 {
		s.timer.Reset(lull)
	}
}

// make holds the lock throughout, since a call that comes meanwhile is served soonest by waiting.
func (s *spare) make(component *Component) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || s.running > 0 || s.ready != nil {
		return
	}
	// The instance belongs to a guest that has been stopped, and so reaches none of gg's imports.
	nobody := &Guest{}
	nobody.running, nobody.stop = context.WithCancelCause(context.Background())
	nobody.stop(nil)
	handle := cgo.NewHandle(nobody)
	defer handle.Delete()
	next := newInstance(component.engine, handle, s.memory)
	// An error comes up again in the call.
	if setWASI(next.context(), Call{Stdout: io.Discard, Stderr: io.Discard}) != nil || next.fill(s.links, nobody, component) != nil {
		next.close()
		return
	}
	s.ready = next
}

func (s *spare) drop() {
	if s.ready != nil {
		s.ready.close()
		s.ready = nil
	}
}

func (s *spare) close() {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	s.timer.Stop()
	s.drop()
}
