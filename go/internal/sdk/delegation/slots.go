package delegation

import (
	"context"
	"slices"
	"sync"
)

// slots bounds how many agents work at once.
type slots struct {
	mu sync.Mutex
	// free is negative while agents that are stopping hold slots which they were never given.
	free int
	// An agent that comes back from a wait goes before any that has not started.
	returning, starting []ticket
}

// ticket is a place in a queue. It is closed when its holder has a slot.
type ticket chan struct{}

// resume and admit queue a ticket, and do not wait.
func (s *slots) resume(t ticket) { s.join(&s.returning, t) }
func (s *slots) admit(t ticket)  { s.join(&s.starting, t) }

func (s *slots) join(queue *[]ticket, t ticket) {
	s.mu.Lock()
	defer s.mu.Unlock()
	*queue = append(*queue, t)
	s.serve()
}

// take waits for a queued ticket's slot. Once ctx has ended it takes one whether or not any is free, so that each take has its give.
func (s *slots) take(ctx context.Context, t ticket) {
	select {
	case <-t:
	case <-ctx.Done():
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, queue := range []*[]ticket{&s.returning, &s.starting} {
			if i := slices.Index(*queue, t); i >= 0 {
				*queue, s.free = slices.Delete(*queue, i, i+1), s.free-1
			}
		}
	}
}

func (s *slots) give() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.free++
	s.serve()
}

func (s *slots) serve() {
	for _, queue := range []*[]ticket{&s.returning, &s.starting} {
		for s.free > 0 && len(*queue) > 0 {
			close((*queue)[0])
			*queue, s.free = (*queue)[1:], s.free-1
		}
	}
}
