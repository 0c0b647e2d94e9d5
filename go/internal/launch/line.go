package launch

import (
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// line is the socket that the launcher has as descriptor 3. The launcher's package describes what it carries.
type line struct {
	ours   *net.UnixConn
	theirs *os.File
	// request is what a supervisor is to run, and begun is closed once it has been sent.
	request string
	begun   chan struct{}
}

func newLine(kind int) (*line, error) {
	ends, err := syscall.Socketpair(syscall.AF_UNIX, kind|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, os.NewSyscallError("socketpair", err)
	}
	ours, theirs := os.NewFile(uintptr(ends[0]), "launcher"), os.NewFile(uintptr(ends[1]), "launcher")
	defer ours.Close()
	conn, err := net.FileConn(ours)
	if err != nil {
		_ = theirs.Close()
		return nil, err
	}
	return &line{ours: conn.(*net.UnixConn), theirs: theirs, begun: make(chan struct{})}, nil
}

func (l *line) close() { _, _ = l.ours.Close(), l.theirs.Close() }

// order spells a supervisor's request. It is not on the supervisor's command line, where `pkill -f` would find it.
func (l *line) order(c Command) error {
	fields := slices.Concat([]string{c.Dir, c.Path}, c.Args, c.Env)
	if slices.ContainsFunc(fields, func(field string) bool { return strings.ContainsRune(field, 0) }) {
		return &os.PathError{Op: "exec", Path: c.Path, Err: syscall.EINVAL}
	}
	l.request = fmt.Sprintln(c.Bounds.Memory, c.Bounds.Processes, int64(c.Bounds.Grace), c.Bounds.Linger, 1+len(c.Args), len(c.Env)) + strings.Join(fields, "\x00") + "\x00"
	return nil
}

// begin is called once the launcher has its end.
func (l *line) begin() {
	_ = l.theirs.Close()
	if l.request != "" {
		_, _ = io.WriteString(l.ours, l.request) // a supervisor that has gone shows in the outcome
	}
	close(l.begun)
}

// hangUp has a supervisor end its command.
func (l *line) hangUp() error {
	<-l.begun
	return l.ours.CloseWrite()
}

// outcome returns how the command ended or why it did not start. If the launcher says nothing, that is otherwise.
func (l *line) outcome(otherwise Exit) (Exit, error) {
	said, err := io.ReadAll(l.ours)
	if len(said) == 0 {
		if os.IsTimeout(err) {
			return otherwise, err
		}
		return otherwise, nil
	}
	first, _, _ := strings.Cut(string(said), "\x00")
	verb, rest, _ := strings.Cut(first, " ")
	digits, words, _ := strings.Cut(rest, " ")
	number, err := strconv.ParseUint(digits, 10, 32)
	if err != nil {
		return otherwise, fmt.Errorf("the launcher said %q", said)
	}
	if verb != "ended" {
		return otherwise, &startError{words, syscall.Errno(number)}
	}
	exit := exitOf(syscall.WaitStatus(number))
	exit.OutOfMemory, exit.OutOfProcesses, exit.LeftRunning = words == "memory", words == "processes", words == "left"
	return exit, nil
}

// startError is the launcher's failure to start a command.
type startError struct {
	words string
	errno syscall.Errno
}

func (e *startError) Error() string { return e.words }
func (e *startError) Unwrap() error { return e.errno }
