package language

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"example.com/gg/internal/excerpt"
	"example.com/gg/internal/launch"
)

// lastWords is how long a server that stopped answering gets to end by itself, so that its own status is reported.
const lastWords = 250 * time.Millisecond

// Server is a running compiler of a Pool.
type Server struct {
	// Dir is its working directory, which is its own and lasts as long as it does.
	Dir    string
	Stdin  io.Writer
	Stdout *bufio.Reader

	workspace Workspace
	// kill also closes the pipes, which frees a borrower who is blocked on one.
	kill func()

	// The fields below done may be read once it is closed.
	done   chan struct{}
	stderr *excerpt.Ends
	exit   launch.Exit
	err    error
}

func startServer(compiler Compiler, unconfined bool) (_ *Server, err error) {
	s := &Server{workspace: Workspace{Unconfined: unconfined}, done: make(chan struct{}), stderr: excerpt.NewEnds(stderrTail)}
	if s.Dir, err = s.workspace.workDir(); err != nil {
		return nil, errors.Join(err, s.workspace.Close())
	}
	stdin, requests, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, s.workspace.Close())
	}
	answers, stdout, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, stdin.Close(), requests.Close(), s.workspace.Close())
	}
	s.Stdin, s.Stdout = requests, bufio.NewReader(answers)

	alive, cancel := context.WithCancel(context.Background())
	s.kill = func() {
		cancel()
		_, _ = requests.Close(), answers.Close()
	}
	command := compiler.command(&s.workspace, s.Dir)
	command.Stdin, command.Stdout, command.Stderr = stdin, stdout, s.stderr
	go func() {
		s.exit, s.err = launch.Run(alive, command)
		// In this order, a borrower who meets the end of a pipe finds the server ended.
		close(s.done)
		_, _ = stdin.Close(), stdout.Close()
	}()
	return s, nil
}

func (s *Server) ended() bool {
	select {
	case <-s.done:
		return true
	default:
		return false
	}
}

func (s *Server) endsWithin(wait time.Duration) bool {
	select {
	case <-s.done:
		return true
	case <-time.After(wait):
		return false
	}
}

// close kills the process, waits until it is reaped, and removes its directory.
func (s *Server) close() error {
	s.kill()
	<-s.done
	return s.workspace.Close()
}

func (s *Server) output() Output { return Output{Code: s.exit.Code, Stderr: s.stderr.String()} }
