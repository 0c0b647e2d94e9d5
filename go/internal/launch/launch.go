// Package launch starts every process that gg runs: compilers and shell commands.
// A process gets only the environment it is given, and neither it nor its group outlives the call.
package launch

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// drainTime bounds the wait for output from a descendant that left the process group but kept its pipes.
const drainTime = 250 * time.Millisecond

// sweepTime is drainTime for a supervised command, and also bounds the wait for its descendants to be killed.
const sweepTime = 5 * time.Second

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

	// Policy, if set, confines the process and its descendants.
	Policy *Policy
	// Memory is the most bytes that each process may allocate, and FileSize the most in a file that it writes.
	// CPU is the processor time after which it is killed, rounded up to seconds. Zero means no limit.
	Memory, FileSize int64
	CPU              time.Duration
	// Supervise also kills the descendants that left the group, even if gg itself is killed. It costs one more process.
	Supervise bool
	// Bounds hold for a supervised command.
	Bounds Bounds
}

// Bounds hold for a command and its descendants together. Zero means no limit.
type Bounds struct {
	// Memory is resident bytes. It and Processes are sampled, so a command may pass them for a moment before it is killed.
	Memory    int64
	Processes int
	// Grace is how long a command that is told to end has between SIGTERM and SIGKILL.
	Grace time.Duration
	// Linger has it last until its descendants have ended too, as a daemon needs.
	Linger bool
}

// Exit is how a process ended.
type Exit struct {
	// Code is the exit status, or -1 after a signal.
	Code     int
	Signal   syscall.Signal
	TimedOut bool
	// OutOfCPU is true if it failed with its processor time spent.
	OutOfCPU bool
	// OutOfMemory and OutOfProcesses say that it was killed at one of its Bounds.
	OutOfMemory, OutOfProcesses bool
	// LeftRunning says that it ended by itself before some of its descendants, which were then killed.
	LeftRunning bool
}

// Run runs c in a new process group and kills the group when c ends, times out or ctx is done.
// The error is ctx's, or says why c could not start; any exit status is a success.
func Run(ctx context.Context, c Command) (Exit, error) {
	limited, cancel := c.limit(ctx)
	defer cancel()
	cmd := exec.CommandContext(limited, c.Path, c.Args...)
	cmd.Dir, cmd.Env = c.Dir, append([]string{}, c.Env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Stdin, c.Stdout, c.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.WaitDelay = drainTime
	var launcher *line
	if c.needsLauncher() {
		var err error
		if launcher, err = throughLauncher(cmd, c); err != nil {
			return Exit{}, err
		}
		defer launcher.close()
		// The signal for a parent's death comes when the thread that started the process ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
	}
	if err := cmd.Start(); err != nil {
		if ctx.Err() == nil && errors.Is(err, context.DeadlineExceeded) {
			return Exit{Code: -1, Signal: syscall.SIGKILL, TimedOut: true}, nil
		}
		return Exit{}, err
	}
	if launcher != nil {
		launcher.begin()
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
	status := cmd.ProcessState.Sys().(syscall.WaitStatus)
	exit := exitOf(status)
	if launcher != nil {
		// All that matters has been said, and this keeps the read from waiting for a stray copy of the other end.
		_ = launcher.ours.CloseRead()
		var err error
		if exit, err = launcher.outcome(exit); err != nil {
			return Exit{}, err
		}
	}
	exit.TimedOut = expired && exit.Signal != 0
	// The kernel enforces the limit by sampling, so its exact count can fall a little short.
	spent := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	exit.OutOfCPU = c.CPU > 0 && exit.Code != 0 && spent >= c.CPU*4/5
	return exit, nil
}

func (c Command) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if c.Timeout > 0 {
		return context.WithTimeout(ctx, c.Timeout)
	}
	return ctx, func() {}
}

func exitOf(status syscall.WaitStatus) Exit {
	if status.Signaled() {
		return Exit{Code: -1, Signal: status.Signal()}
	}
	return Exit{Code: status.ExitStatus()}
}
