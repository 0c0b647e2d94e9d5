package main

import (
	"bufio"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// request is what gg writes first: a line of "MEMORY PROCESSES GRACE LINGER ARGC ENVC", and then the folder, the arguments and
// the variables, each with a zero byte after it.
type request struct {
	bounds
	grace     time.Duration
	linger    bool
	dir       string
	args, env []string
}

func readRequest(line *os.File) (r request, err error) {
	reader := bufio.NewReader(line)
	var argc, envc int
	if _, err := fmt.Fscanln(reader, &r.memory, &r.processes, &r.grace, &r.linger, &argc, &envc); err != nil {
		return r, err
	}
	fields := make([]string, 1+argc+envc)
	for i := range fields {
		if fields[i], err = reader.ReadString(0); err != nil {
			return r, err
		}
		fields[i] = strings.TrimSuffix(fields[i], "\x00")
	}
	r.dir, r.args, r.env = fields[0], fields[1:1+argc], fields[1+argc:]
	return r, nil
}

// shield keeps the commands of a world, which share this process's policy, from tracing it or ending it by accident.
func shield() error {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGABRT)
	return os.NewSyscallError("prctl", unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0))
}

// supervise runs a request as the heir of every orphan below it. When the command ends, passes a bound or gg hangs up,
// it kills them all. It answers "ended WAIT_STATUS WORD", where the word is "memory", "processes", "left" or none.
func supervise(line *os.File) error {
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return os.NewSyscallError("prctl", err)
	}
	if err := shield(); err != nil {
		return err
	}
	r, err := readRequest(line)
	if err != nil {
		return err
	}
	files := []uintptr{0, 1, 2}
	if r.args[0] == os.Args[0] {
		files = append(files, lineFD)
	}
	command, err := syscall.ForkExec(r.args[0], r.args, &syscall.ProcAttr{
		Dir: r.dir, Env: r.env, Files: files, Sys: &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL},
	})
	if err != nil {
		return &os.PathError{Op: "exec", Path: r.args[0], Err: err}
	}
	hungUp, passed, ended := make(chan struct{}), make(chan string, 1), make(chan os.Signal, 1)
	signal.Notify(ended, syscall.SIGCHLD)
	go func() {
		_, _ = line.Read(make([]byte, 1))
		close(hungUp)
	}()
	if r.bounds != (bounds{}) {
		go func() { passed <- r.watch() }()
	}
	status, word := r.await(command, hungUp, passed, ended)
	fmt.Fprintf(line, "ended %d %s\x00", status, word)
	sweep()
	return nil
}

// await reaps children until the command is over, and returns how it ended and the word for gg.
func (r request) await(command int, hungUp <-chan struct{}, passed <-chan string, ended <-chan os.Signal) (status syscall.WaitStatus, word string) {
	var graceOver <-chan time.Time
	for reaped, over := false, false; ; {
		var last syscall.WaitStatus
		switch child, err := syscall.Wait4(-1, &last, syscall.WNOHANG, nil); {
		case err == syscall.ECHILD:
			return status, word
		case child == command:
			status, reaped = last, true
			continue
		case child != 0:
			continue
		case reaped && over:
			return status, word
		case reaped && !r.linger:
			return status, "left"
		}
		select {
		case <-ended:
			continue
		case <-hungUp:
			if hungUp = nil; r.grace > 0 {
				graceOver = time.After(r.grace)
				for _, p := range descendants() {
					_ = syscall.Kill(p.id, syscall.SIGTERM)
				}
				continue
			}
		case <-graceOver:
		case word = <-passed:
		}
		if over = true; !reaped {
			_ = syscall.Kill(-command, syscall.SIGKILL)
		}
	}
}

// hasChildren reaps those that have ended, and reports whether any are left.
func hasChildren() bool {
	for {
		if ended, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); ended == 0 || err == syscall.ECHILD {
			return ended == 0
		}
	}
}

// sweep kills this process's children, and those that it then inherits, until it has none that it may kill.
func sweep() {
	for hasChildren() {
		var killed []int
		for _, child := range children() {
			// Its whole group goes at once, so that forking cannot outrun the sweep. No such group is the supervisor's,
			// which is in another session.
			if group, err := syscall.Getpgid(child); err == nil && group > 1 {
				_ = syscall.Kill(-group, syscall.SIGKILL)
			}
			if syscall.Kill(child, syscall.SIGKILL) == nil {
				killed = append(killed, child)
			}
		}
		if len(killed) == 0 {
			return
		}
		for _, child := range killed {
			_, _ = syscall.Wait4(child, nil, 0, nil)
		}
	}
}
