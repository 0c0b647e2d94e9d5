package main_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// hideLandlock makes the kernel answer the test's thread, and the processes that it starts, as one without Landlock does.
// The thread stays locked, so that it ends with the test.
func hideLandlock(t *testing.T) {
	runtime.LockOSThread()
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS},
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_LANDLOCK_CREATE_RULESET, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	require.NoError(t, unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program)))
	require.Zero(t, errno)
}

func TestAKernelWithoutLandlockIsRefused(t *testing.T) {
	root, err := filepath.Abs("../../..")
	require.NoError(t, err)
	hideLandlock(t)
	run := func(args ...string) (string, int) {
		cmd := exec.Command(filepath.Join(root, os.Getenv("GG")), args...)
		cmd.Dir, cmd.Env = t.TempDir(), []string{"RUNFILES_DIR=" + filepath.Dir(root), "PATH=/usr/bin:/bin"}
		cmd.Stdin = strings.NewReader(`import { shell } from "gg"; console.log(shell.run("expr 6 \\* 7").output);`)
		output, _ := cmd.CombinedOutput()
		return string(output), cmd.ProcessState.ExitCode()
	}
	for _, args := range [][]string{
		{"exec", "-l", "javascript", "-"},
		{"run", "--runs", t.TempDir(), "--model", "replay/" + filepath.Join(root, "examples/demo/replay.jsonl")},
	} {
		output, code := run(args...)
		assert.Equal(t, 2, code, output)
		assert.Regexp(t, "no Landlock.*--unconfined", output)
	}
	output, code := run("exec", "-l", "javascript", "--unconfined", "--allow", "shell", "-")
	assert.Zero(t, code, output)
	assert.Contains(t, output, "42")
}
