package launch_test

import (
	"bytes"
	"context"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/launch"
)

func sh(script string, output *bytes.Buffer) launch.Command {
	return launch.Command{Path: "/bin/sh", Args: []string{"-c", script}, Env: []string{"PATH=" + os.Getenv("PATH")}, Stdout: output}
}

// requireDead waits for the process whose id was printed to be gone, or a zombie.
func requireDead(t *testing.T, printed *bytes.Buffer) {
	t.Helper()
	require.Regexp(t, `^\d+\n$`, printed.String())
	require.Eventually(t, func() bool {
		stat, err := os.ReadFile("/proc/" + strings.TrimSpace(printed.String()) + "/stat")
		return err != nil || bytes.Contains(stat, []byte(") Z "))
	}, 10*time.Second, 5*time.Millisecond)
}

func TestStreamsDirectoryAndStatus(t *testing.T) {
	var stdout, stderr bytes.Buffer
	c := sh("cat; echo err >&2; : >made; exit 7", &stdout)
	c.Dir, c.Stdin, c.Stderr = t.TempDir(), strings.NewReader("in"), &stderr
	exit, err := launch.Run(t.Context(), c)
	require.NoError(t, err)
	assert.Equal(t, launch.Exit{Code: 7}, exit)
	assert.Equal(t, "in", stdout.String())
	assert.Equal(t, "err\n", stderr.String())
	assert.FileExists(t, c.Dir+"/made")
}

func TestNothingIsInherited(t *testing.T) {
	t.Setenv("GG_TEST_SECRET", "dummy")
	var output bytes.Buffer
	c := sh("echo ${GG_TEST_SECRET-unset}", &output)
	c.Env = nil
	_, err := launch.Run(t.Context(), c)
	require.NoError(t, err)
	assert.Equal(t, "unset\n", output.String())
}

func TestASignalIsNoTimeout(t *testing.T) {
	c := sh("kill -TERM $$", new(bytes.Buffer))
	c.Timeout = time.Hour
	exit, err := launch.Run(t.Context(), c)
	require.NoError(t, err)
	assert.Equal(t, launch.Exit{Code: -1, Signal: syscall.SIGTERM}, exit)
}

func TestTheGroupEndsWithItsLeader(t *testing.T) {
	var output bytes.Buffer
	exit, err := launch.Run(t.Context(), sh("sleep 600 & echo $!", &output))
	require.NoError(t, err)
	assert.Equal(t, launch.Exit{}, exit)
	requireDead(t, &output)
}

func TestATimeoutKillsTheGroup(t *testing.T) {
	var output bytes.Buffer
	c := sh("trap '' TERM; sleep 600 & echo $!; wait", &output)
	for _, c.Timeout = range []time.Duration{time.Nanosecond, 500 * time.Millisecond} {
		output.Reset()
		exit, err := launch.Run(t.Context(), c)
		require.NoError(t, err)
		assert.Equal(t, launch.Exit{Code: -1, Signal: syscall.SIGKILL, TimedOut: true}, exit)
	}
	requireDead(t, &output)
}

func TestADoneContextKillsTheGroup(t *testing.T) {
	var output bytes.Buffer
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	_, err := launch.Run(ctx, sh("sleep 600 & echo $!; wait", &output))
	assert.Equal(t, context.DeadlineExceeded, err)
	requireDead(t, &output)
}

func TestAMissingProgram(t *testing.T) {
	_, err := launch.Run(t.Context(), launch.Command{Path: t.TempDir() + "/missing"})
	assert.ErrorIs(t, err, os.ErrNotExist)
}
