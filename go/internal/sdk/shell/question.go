package shell

import (
	"context"
	"sync"
)

// question is a host that a command wants to reach, which waits for one of the Shell's calls. Between those, a front end
// is not ready to be asked.
type question struct {
	host   string
	answer func(yes bool, err error)
}

func (s *Shell) askDuringCall(ctx context.Context, host string) (yes bool, err error) {
	if known, ok := s.hosts.Load(host); ok {
		return known.(bool), nil
	}
	answered := make(chan struct{})
	select {
	case s.questions <- question{host, func(given bool, failure error) { yes, err = given, failure; close(answered) }}:
		if <-answered; err == nil {
			s.hosts.Store(host, yes)
		}
		return yes, err
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

// Attend takes questions until the function that it returns is called, which waits for the one that is open.
func (s *Shell) Attend(ctx context.Context) (leave func()) {
	if s.options.AskHost == nil {
		return func() {}
	}
	left := make(chan struct{})
	var attending sync.WaitGroup
	attending.Go(func() {
		for {
			select {
			case q := <-s.questions:
				q.answer(s.options.AskHost(ctx, q.host))
			case <-left:
				return
			}
		}
	})
	return func() {
		close(left)
		attending.Wait()
	}
}
