// Package stdio lets a host in any language drive sandboxes through lines of JSON. docs/reference/embedding.md has the protocol.
package stdio

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"example.com/gg/gg"
	"example.com/gg/internal/text/nearest"
)

// maxSandboxes is how many a host may have open at once.
const maxSandboxes = 1000

type session struct {
	options func(flags []string) (gg.Options, error)
	// hungUp closes at the end of the host's input.
	hungUp chan struct{}
	stop   context.CancelCauseFunc
	// work is all that has yet to be answered.
	work sync.WaitGroup

	writing sync.Mutex
	write   func(any) error

	mu       sync.Mutex
	boxes    map[string]*box
	calls    map[int]chan incoming
	lastCall int
	over     bool
}

// Serve answers the messages of in through write, until in ends and every program has been answered, or until ctx ends.
// options gives those of a sandbox that is opened with some flags of its own.
// A bad message gets an error message and the session goes on, unless the sandbox with no name cannot be opened.
func Serve(ctx context.Context, options func(flags []string) (gg.Options, error), in io.Reader, write func(message any) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	s := &session{
		options: options, write: write, stop: stop, hungUp: make(chan struct{}),
		boxes: map[string]*box{}, calls: map[int]chan incoming{},
	}
	defer stop(nil)
	go s.read(ctx, in)
	select {
	case <-s.hungUp:
	case <-ctx.Done():
	}
	// Once this has had the mutex, no line begins more work.
	s.mu.Lock()
	s.over = true
	s.mu.Unlock()
	s.work.Wait()
	problems := []error{context.Cause(ctx)}
	for _, b := range s.boxes {
		problems = append(problems, b.release())
	}
	return errors.Join(problems...)
}

func (s *session) read(ctx context.Context, in io.Reader) {
	defer close(s.hungUp)
	for reader := bufio.NewReader(in); ctx.Err() == nil; {
		line, err := readLine(reader)
		if len(bytes.TrimSpace(line)) > 0 {
			s.handle(ctx, line)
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
	} else if errors.Is(err, context.Canceled) || errors.Is(err, gg.ErrClosed) {
		code = codeCanceled
	}
	s.send(outgoing{Type: "error", ID: request.ID, Sandbox: request.Sandbox, Code: code, Error: err.Error()})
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

var types = []string{"open", "run", "cancel", "return", "guide", "search", "read", "close"}

// dispatch returns what is wrong with the message. It never waits for a program, which may be waiting for the next line.
func (s *session) dispatch(ctx context.Context, m incoming) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	b := s.boxes[m.Sandbox]
	switch {
	case s.over:
		return nil
	case !slices.Contains(types, m.Type):
		return nearest.Unknown("type of message", m.Type, types)
	case m.Type == "return":
		return s.settle(m)
	case m.Type == "cancel":
		// An unknown id is no mistake: the answer may be on its way.
		if b != nil && b.programs[string(m.ID)] != nil {
			b.programs[string(m.ID)]()
		}
		return nil
	case m.Type == "run" && m.Program == nil:
		return errors.New(`"run" needs a "program"`)
	case m.Type == "open" && b != nil:
		return errors.New(`the sandbox is open already: "open" comes once, before any "run"`)
	case m.Type == "open" && m.Schema != 0 && m.Schema != version:
		return fmt.Errorf("this gg speaks schema %d, not %d", version, m.Schema)
	case b != nil:
	case m.Type != "open" && m.Sandbox != "":
		return fmt.Errorf("no sandbox named %q is open", m.Sandbox)
	case len(s.boxes) >= maxSandboxes:
		return fmt.Errorf("%d sandboxes are open, which is the most: close one", maxSandboxes)
	default:
		b = s.open(ctx, m)
	}
	switch m.Type {
	case "run":
		return b.enqueue(m)
	case "guide", "search", "read":
		s.work.Go(func() { b.lookUp(m) })
	case "close":
		b.close(m)
	}
	return nil
}
