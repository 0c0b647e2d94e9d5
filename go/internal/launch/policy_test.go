package launch_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"example.com/gg/internal/launch"
)

var system = []string{"/bin", "/usr", "/lib", "/lib64", "/etc/ld.so.cache", "/proc", "/dev/null"}

// probes are what this binary does in place of its tests, when it is given one's name and a target.
var probes = map[string]func(target string) error{
	"read":     func(path string) error { _, err := os.ReadFile(path); return err },
	"list":     func(path string) error { _, err := os.ReadDir(path); return err },
	"write":    func(path string) error { return os.WriteFile(path, nil, 0o600) },
	"truncate": func(path string) error { return os.Truncate(path, 0) },
	"link":     func(path string) error { _ = os.Remove("link"); return os.Link(path, "link") },
	"tcp":      func(address string) error { _, err := net.Dial("tcp", address); return err },
	"udp":      func(address string) error { _, err := net.Dial("udp", address); return err },
	"unix":     func(address string) error { _, err := net.Dial("unix", address); return err },
	"pair":     func(string) error { _, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0); return err },
	"datagram": func(path string) error {
		pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
		if err != nil {
			return err
		}
		return unix.Sendto(pair[0], []byte("x"), 0, &unix.SockaddrUnix{Name: path})
	},
	"signal": func(pid string) error { return unix.Kill(number(pid), 0) },
	"limits": func(pid string) error { return unix.Prlimit(number(pid), unix.RLIMIT_CPU, nil, new(unix.Rlimit)) },
	"allocate": func(size string) error {
		_, err := unix.Mmap(-1, 0, number(size), unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
		return err
	},
	"supervise": func(script string) error {
		_, err := launch.Run(context.Background(), launch.Command{
			Path: "/bin/sh", Args: []string{"-c", script, os.Args[0], strconv.Itoa(os.Getpid())}, Env: os.Environ(), Stdout: os.Stdout, Supervise: true,
		})
		return err
	},
	"detach": func(string) error {
		child, err := os.StartProcess("/bin/sh", []string{"sh", "-c", "exec sleep 600"}, &os.ProcAttr{Sys: &syscall.SysProcAttr{Setsid: true}})
		if err == nil {
			fmt.Println(child.Pid)
		}
		return err
	},
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && probes[os.Args[1]] != nil {
		if err := probes[os.Args[1]](os.Args[2]); err != nil {
			fmt.Print(err)
		}
		return
	}
	m.Run()
}

func self(t *testing.T) string {
	path, err := os.Executable()
	require.NoError(t, err)
	return path
}

// probe returns the words of the probe's error, if it had one.
func probe(t *testing.T, c launch.Command, name, target string) string {
	var output bytes.Buffer
	c.Path, c.Args, c.Stdout, c.Stderr = self(t), []string{name, target}, &output, &output
	exit, err := launch.Run(t.Context(), c)
	require.NoError(t, err)
	require.Equal(t, launch.Exit{}, exit, output.String())
	return output.String()
}

func listen(t *testing.T, network, address string) string {
	if network == "udp" || network == "unixgram" {
		socket, err := net.ListenPacket(network, address)
		require.NoError(t, err)
		t.Cleanup(func() { _ = socket.Close() })
		return socket.LocalAddr().String()
	}
	listener, err := net.Listen(network, address)
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener.Addr().String()
}

func TestAPolicyHoldsOnEveryKernel(t *testing.T) {
	// Paths are relative, since a socket's must be short.
	t.Chdir(t.TempDir())
	for _, dir := range []string{"my wörk", "tools", "private"} {
		require.NoError(t, os.Mkdir(dir, 0o700))
		require.NoError(t, os.WriteFile(dir+"/file", nil, 0o600))
	}
	require.NoError(t, os.Symlink("../private/file", "my wörk/shortcut"))
	gg := strconv.Itoa(os.Getpid())
	network := [][2]string{{"tcp", listen(t, "tcp", "127.0.0.1:0")}, {"udp", listen(t, "udp", "127.0.0.1:0")}}
	allowed := [][2]string{{"read", "../tools/file"}, {"write", "new"}, {"truncate", "file"}, {"link", "file"}, {"pair", ""}}
	denied := [][2]string{
		{"read", "../private/file"}, {"read", "shortcut"}, {"list", "../private"}, {"link", "../private/file"},
		{"write", "../tools/file"}, {"write", "../private/new"}, {"truncate", "../tools/file"},
		{"unix", "../" + listen(t, "unix", "private/stream")}, {"datagram", "../" + listen(t, "unixgram", "private/datagram")},
		{"unix", listen(t, "unix", fmt.Sprint("@gg-test-", gg, "-", time.Now().UnixNano()))},
		{"signal", gg}, {"limits", gg}, {"read", "/proc/" + gg + "/environ"},
	}
	const refusal = "permission denied|not permitted|cross-device"

	for _, p := range append(denied, network...) {
		assert.Empty(t, probe(t, launch.Command{Dir: "my wörk"}, p[0], p[1]), "without a policy: %s", p)
	}
	for _, version := range []int{3, 6, 9} {
		t.Run(fmt.Sprint("landlock ", version), func(t *testing.T) {
			launch.PretendKernel(t, version, nil)
			for _, open := range []bool{false, true} {
				c := launch.Command{Dir: "my wörk", Supervise: open, Policy: &launch.Policy{
					Read: append([]string{self(t), "../tools", "../missing"}, system...), Write: []string{"."}, Network: open,
				}}
				for _, p := range allowed {
					assert.Empty(t, probe(t, c, p[0], p[1]), p)
				}
				for _, p := range denied {
					assert.Regexp(t, refusal, probe(t, c, p[0], p[1]), p)
				}
				for _, p := range network {
					assert.Equal(t, open, probe(t, c, p[0], p[1]) == "", p)
				}
			}
		})
	}
}

func TestWithoutLandlockOnlyAPolicyIsRefused(t *testing.T) {
	missing := errors.New("no Landlock")
	launch.PretendKernel(t, 0, missing)
	assert.ErrorIs(t, launch.Available(), missing)
	_, err := launch.Run(t.Context(), launch.Command{Path: "/bin/sh", Policy: &launch.Policy{Read: system}})
	assert.ErrorContains(t, err, "no Landlock; --unconfined")
	assert.Empty(t, probe(t, launch.Command{Memory: 1 << 30, Supervise: true}, "pair", ""))
}

func TestTheLauncherChangesNoOutcome(t *testing.T) {
	for _, supervise := range []bool{false, true} {
		run := func(c launch.Command) (launch.Exit, error) {
			c.Policy, c.Supervise = &launch.Policy{Read: system}, supervise
			return launch.Run(t.Context(), c)
		}
		for script, want := range map[string]launch.Exit{
			"exit 127":                     {Code: 127},
			"kill -TERM 0":                 {Code: -1, Signal: syscall.SIGTERM},
			"test ! -e /proc/$$/fd/3":      {},
			`test "${GG_TEST-unset}" = on`: {},
		} {
			c := sh(script, new(bytes.Buffer))
			c.Env = []string{"GG_TEST=on"}
			exit, err := run(c)
			require.NoError(t, err)
			assert.Equal(t, want, exit, script)
		}
		_, err := run(launch.Command{Path: t.TempDir() + "/missing"})
		assert.ErrorIs(t, err, os.ErrNotExist)
		_, err = run(launch.Command{Path: self(t), Args: []string{"pair", ""}})
		assert.ErrorIs(t, err, os.ErrPermission)
	}
}

func TestCeilings(t *testing.T) {
	assert.Empty(t, probe(t, launch.Command{Memory: 1 << 30}, "allocate", fmt.Sprint(1<<28)))
	assert.Equal(t, "cannot allocate memory", probe(t, launch.Command{Memory: 1 << 30}, "allocate", fmt.Sprint(1<<30)))

	c := sh("while :; do echo filling; done > file", new(bytes.Buffer))
	c.Dir, c.FileSize = t.TempDir(), 1024
	exit, err := launch.Run(t.Context(), c)
	require.NoError(t, err)
	assert.Equal(t, launch.Exit{Code: -1, Signal: syscall.SIGXFSZ}, exit)

	c = sh("while :; do :; done", new(bytes.Buffer))
	c.CPU = time.Second
	exit, err = launch.Run(t.Context(), c)
	require.NoError(t, err)
	assert.Equal(t, launch.Exit{Code: -1, Signal: syscall.SIGKILL, OutOfCPU: true}, exit)
}

// cancelling ends a context once the command has printed.
type cancelling struct {
	printed *bytes.Buffer
	cancel  func()
}

func (c cancelling) Write(data []byte) (int, error) {
	defer c.cancel()
	return c.printed.Write(data)
}

func TestASupervisorKillsWhatLeftTheSession(t *testing.T) {
	var output bytes.Buffer
	detaching := func(then string) launch.Command {
		output.Reset()
		c := sh(`"$0" detach ""`+then, &output)
		c.Args, c.Supervise = append(c.Args, self(t)), true
		return c
	}
	exit, err := launch.Run(t.Context(), detaching(""))
	require.NoError(t, err)
	assert.Equal(t, launch.Exit{LeftRunning: true}, exit)
	requireDead(t, &output)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c := detaching("; sleep 600")
	c.Stdout = cancelling{&output, cancel}
	_, err = launch.Run(ctx, c)
	assert.ErrorIs(t, err, context.Canceled)
	requireDead(t, &output)

	c = sh("sleep 600", &output)
	c.Supervise, c.Timeout = true, 100*time.Millisecond
	exit, err = launch.Run(t.Context(), c)
	require.NoError(t, err)
	assert.Equal(t, launch.Exit{Code: -1, Signal: syscall.SIGKILL, TimedOut: true}, exit)
}

func TestACommandDoesNotOutliveAKilledCaller(t *testing.T) {
	var output bytes.Buffer
	exit, err := launch.Run(t.Context(), launch.Command{
		Path: self(t), Args: []string{"supervise", `"$0" detach ""; kill -KILL "$1"; sleep 600`}, Env: os.Environ(), Stdout: &output,
	})
	require.NoError(t, err)
	assert.Equal(t, syscall.SIGKILL, exit.Signal)
	requireDead(t, &output)
}

func BenchmarkRun(b *testing.B) {
	policy := &launch.Policy{Read: system}
	for name, c := range map[string]launch.Command{"plain": {}, "confined": {Policy: policy}, "supervised": {Policy: policy, Supervise: true}} {
		c.Path, c.Args = "/bin/sh", []string{"-c", ""}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := launch.Run(b.Context(), c)
				require.NoError(b, err)
			}
		})
	}
}
