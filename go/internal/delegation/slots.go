package delegation

import (
	"context"
	"slices"
	"sync"
)

// slots bounds how many agents work at once.
type slots struct {
	mu   sync.Mutex
	free int
	// An agent that comes back from a wait goes before any that has not started.
	returning, starting []chan struct{}
}

// take waits for a slot. Once ctx has ended it takes one whether or not any is free, so that each take has its give.
func (s *slots) take(ctx context.Context, returning bool) {
	queue := &s.starting
	if returning {
		queue = &s.returning
	}
	s.mu.Lock()
	if s.free > 0 {
		s.free--
		s.mu.Unlock()
		return
	}
	granted := make(chan struct{})
	*queue = append(*queue, granted)
	s.mu.Unlock()

	select {
	case <-granted:
	case <-ctx.Done():
		s.mu.Lock()
		defer s.mu.Unlock()
		if i := slices.Index(*queue, granted); i >= 0 {
			*queue, s.free = slices.Delete(*queue, i, i+1), s.free-1
		}
	}
}

func (s *slots) give() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, queue := range []*[]chan struct{}{&s.returning, &s.starting} {
		if len(*queue) > 0 {
			close((*queue)[0])
			*queue = (*queue)[1:]
			return
		}
	}
	s.free++
}
