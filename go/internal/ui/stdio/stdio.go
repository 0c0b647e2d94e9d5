// Package stdio lets a host in any language drive a sandbox through lines of JSON. docs/reference/embedding.md has the protocol.
package stdio

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"example.com/gg/gg"
	"example.com/gg/internal/text/nearest"
)

type session struct {
	options gg.Options
	sandbox *gg.Sandbox
	// last closes when the latest program has been answered.
	last chan struct{}
	// hungUp closes at the end of the host's input.
	hungUp chan struct{}
	stop   context.CancelCauseFunc

	writing sync.Mutex
	write   func(any) error

	mu       sync.Mutex
	programs map[string]context.CancelFunc
	calls    map[int]chan incoming
	lastCall int
}

// Serve answers the messages of in through write, until in ends and every program has been answered, or until ctx ends.
// A bad message gets an error message and the session goes on, unless the sandbox cannot be opened.
func Serve(ctx context.Context, options gg.Options, in io.Reader, write func(message any) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	s := &session{
		options: options, write: write, stop: stop, last: make(chan struct{}), hungUp: make(chan struct{}),
		programs: map[string]context.CancelFunc{}, calls: map[int]chan incoming{},
	}
	close(s.last)
	defer stop(nil)
	lines := make(chan []byte)
	go s.read(ctx, in, lines)
	for listening := true; listening; {
		select {
		case line, more := <-lines:
			if listening = more; more {
				s.handle(ctx, line)
			}
		case <-ctx.Done():
			listening = false
		}
	}
	close(s.hungUp)
	<-s.last
	if s.sandbox == nil {
		return context.Cause(ctx)
	}
	return errors.Join(context.Cause(ctx), s.sandbox.Close())
}

func (s *session) read(ctx context.Context, in io.Reader, lines chan<- []byte) {
	defer close(lines)
	for reader := bufio.NewReader(in); ; {
		line, err := readLine(reader)
		if len(bytes.TrimSpace(line)) > 0 {
			select {
			case lines <- line:
			case <-ctx.Done():
				return
			}
		}
		if err != nil {
			if err != io.EOF {
				s.stop(&gg.UsageError{Err: fmt.Errorf("cannot read standard input: %w", err)})
			}
			return
		}
	}
}

func (s *session) send(m outgoing) {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.write(m); err != nil {
		s.stop(err)
	}
}

// fail answers a request with an error.
func (s *session) fail(request incoming, err error) {
	code := codeInternal
	if _, misused := errors.AsType[*gg.UsageError](err); misused {
		code = codeUsage
	} else if errors.Is(err, context.Canceled) {
		code = codeCanceled
	}
	s.send(outgoing{Type: "error", ID: request.ID, Code: code, Error: err.Error()})
}

func (s *session) handle(ctx context.Context, line []byte) {
	m, err := parse(line)
	if err == nil {
		err = s.dispatch(ctx, m)
	}
	if err != nil {
		s.fail(m, &gg.UsageError{Err: err})
	}
}

// dispatch returns what is wrong with the message. It never waits for a program, which may be waiting for the next line.
func (s *session) dispatch(ctx context.Context, m incoming) error {
	switch m.Type {
	case "open":
		if s.sandbox != nil {
			return errors.New(`the sandbox is open already: "open" comes once, before any "run"`)
		}
		if m.Schema != 0 && m.Schema != version {
			return fmt.Errorf("this gg speaks schema %d, not %d", version, m.Schema)
		}
		if s.open(ctx, m) {
			s.send(outgoing{Type: "ready", ID: m.ID, Schema: version, Warnings: s.sandbox.Warnings()})
		}
	case "run":
		if m.Program == nil {
			return errors.New(`"run" needs a "program"`)
		}
		if s.sandbox != nil || s.open(ctx, m) {
			return s.enqueue(ctx, m)
		}
	case "cancel":
		s.mu.Lock()
		defer s.mu.Unlock()
		// An unknown id is no mistake: the answer may be on its way.
		if cancel, ok := s.programs[string(m.ID)]; ok {
			cancel()
		}
	case "return":
		return s.settle(m)
	default:
		return nearest.Unknown("type of message", m.Type, []string{"open", "run", "cancel", "return"})
	}
	return nil
}

// open ends the session if it fails.
func (s *session) open(ctx context.Context, m incoming) bool {
	options := s.options
	options.Libraries, options.Approve = s.libraries(m.Libraries), s.approve
	var err error
	if s.sandbox, err = gg.NewSandboxContext(ctx, options); err != nil {
		s.fail(m, err)
		s.stop(err)
	}
	return err == nil
}

// enqueue runs a program after those that came before it.
func (s *session) enqueue(ctx context.Context, m incoming) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	id := string(m.ID)
	if _, taken := s.programs[id]; taken {
		return fmt.Errorf("the id %s is that of a program which has not ended", id)
	}
	ctx, cancel := context.WithCancel(ctx)
	if id != "" {
		s.programs[id] = cancel
	}
	previous, done := s.last, make(chan struct{})
	s.last = done
	go func() {
		defer close(done)
		defer cancel()
		<-previous
		result, err := s.sandbox.Run(ctx, *m.Program)
		s.mu.Lock()
		delete(s.programs, id)
		s.mu.Unlock()
		if err != nil {
			s.fail(m, err)
		} else {
			s.send(outgoing{Type: "result", ID: m.ID, Result: result})
		}
	}()
	return nil
}
