// Package launch starts every process that gg runs: compilers and shell commands.
// A process gets only the environment it is given, and neither it nor its group outlives the call.
package launch

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// drainTime bounds the wait for output from a descendant that left the process group but kept its pipes.
const drainTime = 250 * time.Millisecond

// Command is one process to run.
type Command struct {
	Path           string
	Args           []string
	Dir            string
	Env            []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Timeout is the longest the process may run. Zero means no limit.
	Timeout time.Duration
}

// Exit is how a process ended.
type Exit struct {
	// Code is the exit status, or -1 after a signal.
	Code     int
	Signal   syscall.Signal
	TimedOut bool
}

// Run runs c in a new process group and kills the group when c ends, times out or ctx is done.
// The error is ctx's, or says why c could not start; any exit status is a success.
func Run(ctx context.Context, c Command) (Exit, error) {
	limited := ctx
	if c.Timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, c.Timeout)
		defer cancel()
	}
	cmd := exec.CommandContext(limited, c.Path, c.Args...)
	cmd.Dir, cmd.Env = c.Dir, append([]string{}, c.Env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Stdin, c.Stdout, c.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.WaitDelay = drainTime
	if err := cmd.Start(); err != nil {
		if ctx.Err() == nil && errors.Is(err, context.DeadlineExceeded) {
			return Exit{Code: -1, Signal: syscall.SIGKILL, TimedOut: true}, nil
		}
		return Exit{}, err
	}

	// Leave the leader unreaped until its group is dead, so that its id cannot name another group.
	pid := cmd.Process.Pid
	for errors.Is(unix.Waitid(unix.P_PID, pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil), unix.EINTR) {
	}
	expired := limited.Err() != nil
	_ = syscall.Kill(-pid, syscall.SIGKILL)
	if err := cmd.Wait(); cmd.ProcessState == nil {
		return Exit{}, err
	}
	if err := ctx.Err(); err != nil {
		return Exit{}, err
	}
	exit := Exit{Code: cmd.ProcessState.ExitCode()}
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		exit.Signal, exit.TimedOut = status.Signal(), expired
	}
	return exit, nil
}
