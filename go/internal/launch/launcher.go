package launch

import (
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"example.com/gg/internal/base/installed"
)

var launcherPath = sync.OnceValues(func() (string, error) {
	return installed.Path("go/internal/launch/launcher/launcher_/launcher")
})

func (c Command) needsLauncher() bool {
	return c.Policy != nil || c.Memory > 0 || c.FileSize > 0 || c.CPU > 0 || c.Supervise
}

// launcherFlags spells c's policy and ceilings for the launcher.
func (c Command) launcherFlags() ([]string, error) {
	flags := []string{
		fmt.Sprint("-memory=", c.Memory), fmt.Sprint("-file-size=", c.FileSize), fmt.Sprint("-cpu=", int64(math.Ceil(c.CPU.Seconds()))),
	}
	if c.Policy == nil {
		return flags, nil
	}
	abi, err := kernelABI()
	if err != nil {
		return nil, fmt.Errorf("%w; --unconfined runs without it", err)
	}
	flags = append(flags, fmt.Sprint("-landlock=", abi), fmt.Sprint("-network=", c.Policy.Network),
		fmt.Sprint("-shield-process=", os.Getpid()), fmt.Sprint("-shield-group=", syscall.Getpgrp()))
	for _, path := range c.Policy.Read {
		flags = append(flags, "-read="+path)
	}
	for _, path := range c.Policy.Write {
		flags = append(flags, "-write="+path)
	}
	return flags, nil
}

// line is gg's end of the socket that the launcher has as descriptor 3. The launcher's package describes what it carries.
type line struct{ ours, theirs *os.File }

// throughLauncher changes cmd so that the launcher starts it.
func throughLauncher(cmd *exec.Cmd, c Command) (*line, error) {
	path, err := launcherPath()
	if err != nil {
		return nil, err
	}
	flags, err := c.launcherFlags()
	if err != nil {
		return nil, err
	}
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, os.NewSyscallError("socketpair", err)
	}
	l := &line{os.NewFile(uintptr(ends[0]), "launcher"), os.NewFile(uintptr(ends[1]), "launcher")}
	args := []string{path}
	if c.Supervise {
		args = append(args, "supervise")
		cmd.Cancel = func() error { return syscall.Shutdown(ends[0], syscall.SHUT_WR) }
		cmd.WaitDelay = sweepTime
	} else {
		cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	}
	cmd.Args = append(append(append(args, flags...), "--", cmd.Path), cmd.Args...)
	cmd.Path, cmd.ExtraFiles = path, []*os.File{l.theirs}
	return l, nil
}

func (l *line) close() { _, _ = l.ours.Close(), l.theirs.Close() }

// outcome returns how the command ended or why it did not start, given how the launcher ended.
func (l *line) outcome(status syscall.WaitStatus) (syscall.WaitStatus, error) {
	// All that matters has been said, and this keeps the read from waiting for a stray copy of the other end.
	_ = syscall.Shutdown(int(l.ours.Fd()), syscall.SHUT_RD)
	said, err := io.ReadAll(l.ours)
	if err != nil || len(said) == 0 {
		return status, err
	}
	first, _, _ := strings.Cut(string(said), "\x00")
	verb, rest, _ := strings.Cut(first, " ")
	digits, words, _ := strings.Cut(rest, " ")
	number, err := strconv.ParseUint(digits, 10, 32)
	if err != nil {
		return status, fmt.Errorf("the launcher said %q", said)
	}
	if verb == "ended" {
		return syscall.WaitStatus(number), nil
	}
	return status, &startError{words, syscall.Errno(number)}
}

// startError is the launcher's failure to start a command.
type startError struct {
	words string
	errno syscall.Errno
}

func (e *startError) Error() string { return e.words }
func (e *startError) Unwrap() error { return e.errno }
