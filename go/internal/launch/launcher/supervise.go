package main

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// supervise runs the launcher again as a child, and stays outside its policy as the heir of every orphan below it.
// When the command ends or gg hangs up, it kills them all.
func supervise(line *os.File, args []string) error {
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return os.NewSyscallError("prctl", err)
	}
	command, err := os.StartProcess(os.Args[0], append([]string{os.Args[0]}, args...), &os.ProcAttr{
		Files: []*os.File{os.Stdin, os.Stdout, os.Stderr, line},
		Sys:   &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL},
	})
	if err != nil {
		return err
	}
	go func() {
		_, _ = line.Read(make([]byte, 1))
		_ = command.Kill()
	}()

	var status syscall.WaitStatus
	for ended := 0; ended != command.Pid; {
		if ended, err = syscall.Wait4(-1, &status, 0, nil); err != nil && err != syscall.EINTR {
			return os.NewSyscallError("wait4", err)
		}
	}
	fmt.Fprintf(line, "ended %d\x00", status)
	sweep()
	return nil
}

// sweep kills this process's children, and those that it then inherits, until it has none that it may kill.
func sweep() {
	for {
		ended, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
		if err == syscall.ECHILD {
			return
		}
		if ended != 0 {
			continue
		}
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

func children() (found []int) {
	self := strconv.Itoa(os.Getpid())
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// The state and the parent follow the name, which is in brackets and may hold any text.
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) > 1 && string(fields[1]) == self {
			found = append(found, pid)
		}
	}
	return found
}
