package sandbox

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	maxLine = 16<<20 - 4
	// grace is how long gg has to end in order.
	grace = 10 * time.Second
)

// Runtime is one gg process, in which many sandboxes can run side by side.
type Runtime struct {
	process *os.Process
	stop    context.CancelFunc
	numbers atomic.Int64
	// exited closes once ending is set.
	exited chan struct{}
	ending error

	writing sync.Mutex
	input   io.Writer
	// listeners holds a func(message) for each request, by id. It is called as lines are read, and must not block.
	listeners sync.Map
}

// message is any line from gg.
type message struct {
	Type, Code, Error, Text string
	ID, Run, Call           int64
	Warnings                []string
	Result                  *Result
	Page                    DocsPage

	Library, Tool, Capability, Operation string
	Arguments                            json.RawMessage
}

type fields = map[string]any

// Start starts a gg binary, or with "" the gg on PATH. The caller must Close it.
func Start(binary string) (*Runtime, error) {
	ctx, stop := context.WithCancel(context.Background())
	command := exec.CommandContext(ctx, cmp.Or(binary, "gg"), "exec", "--stdio")
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	// In a session of its own, so that Ctrl-C at a terminal is the host's to handle.
	command.Stderr, command.WaitDelay, command.SysProcAttr = os.Stderr, grace, &syscall.SysProcAttr{Setsid: true}
	input, inputErr := command.StdinPipe()
	output, outputErr := command.StdoutPipe()
	err := errors.Join(inputErr, outputErr)
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		stop()
		return nil, fmt.Errorf("cannot start gg: %w", err)
	}
	r := &Runtime{process: command.Process, stop: stop, exited: make(chan struct{}), input: input}
	go func() {
		defer close(r.exited)
		if err := r.read(output); err != nil {
			stop()
			r.ending = fmt.Errorf("%w: it does not speak this protocol: %w", ErrExited, err)
		}
		_ = command.Wait() // its state says more
		r.ending = cmp.Or(r.ending, fmt.Errorf("%w: %v", ErrExited, command.ProcessState))
	}()
	return r, nil
}

// Pid returns the id of gg's process.
func (r *Runtime) Pid() int { return r.process.Pid }

// Close stops every program, removes the sandboxes' temporary files and waits for gg to end.
func (r *Runtime) Close() error {
	r.stop()
	<-r.exited
	return nil
}

func (r *Runtime) read(output io.Reader) error {
	for lines := bufio.NewReader(output); ; {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return nil // gg has gone
		}
		var m message
		if err := json.Unmarshal(line, &m); err != nil {
			return err
		}
		if listener, ok := r.listeners.Load(cmp.Or(m.Run, m.ID)); ok {
			listener.(func(message))(m)
		}
	}
}

// send fails only for a message that cannot be a line. If gg has gone, exited says so.
func (r *Runtime) send(m fields) error {
	line, err := json.Marshal(m)
	if err == nil && len(line) > maxLine {
		err = &UsageError{fmt.Sprintf("a message to gg must be under 16 MiB, and this one has %d bytes", len(line))}
	}
	if err == nil {
		r.writing.Lock()
		defer r.writing.Unlock()
		_, _ = r.input.Write(append(line, '\n'))
	}
	return err
}

// request sends a message and waits for its answer. hear, if set, gets the calls of a program, which is stopped if ctx ends.
func (r *Runtime) request(ctx context.Context, m fields, hear func(message)) (message, error) {
	id, answers := r.numbers.Add(1), make(chan message, 1)
	r.listeners.Store(id, func(m message) {
		if m.Run == 0 {
			answers <- m
		} else {
			hear(m)
		}
	})
	defer r.listeners.Delete(id)
	m["id"] = id
	if err := ctx.Err(); err != nil {
		return message{}, err
	}
	if err := r.send(m); err != nil {
		return message{}, err
	}
	givenUp := ctx.Done()
	if hear != nil {
		// The answer still comes, once the program has stopped.
		givenUp = nil
		defer context.AfterFunc(ctx, func() { _ = r.send(fields{"type": "cancel", "sandbox": m["sandbox"], "id": id}) })()
	}
	select {
	case answer := <-answers:
		return answer, answer.failure(ctx)
	case <-givenUp:
		return message{}, ctx.Err()
	case <-r.exited:
		return message{}, r.ending
	}
}

func (m message) failure(ctx context.Context) error {
	switch {
	case m.Type != "error":
		return nil
	case m.Code == "usage":
		return &UsageError{m.Error}
	case m.Code == "canceled":
		return cmp.Or(ctx.Err(), ErrClosed)
	}
	return errors.New(m.Error)
}
