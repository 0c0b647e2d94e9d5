package shell_test

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/sdk/shell"
)

func newShell(t *testing.T) (*shell.Shell, shell.Options) {
	options := shell.Options{Dir: t.TempDir(), TempDir: t.TempDir()}
	return open(t, options), options
}

func open(t *testing.T, options shell.Options) *shell.Shell {
	options.Confinement.OwnCaches = true
	sh := shell.New(options)
	t.Cleanup(sh.Close)
	return sh
}

func TestResults(t *testing.T) {
	sh, options := newShell(t)
	require.NoError(t, os.WriteFile(filepath.Join(options.Dir, "euros"), []byte(strings.Repeat("€", 100_000)), 0o666))
	zero := new(int32(0))
	for command, want := range map[string]shell.Result{
		"echo err >&2; echo out; exit 3": {ExitCode: new(int32(3)), Stdout: "out\n", Stderr: "err\n"},
		"echo bye; kill -9 $$":           {Stdout: "bye\n"},
		"cat":                            {ExitCode: zero},
		`printf 'caf\351'`:               {ExitCode: zero, Stdout: "caf\uFFFD"},
		"cat euros; cat euros >&2":       {ExitCode: zero, Stdout: strings.Repeat("€", 100_000), Stderr: strings.Repeat("€", 100_000)},
	} {
		got, err := sh.Shell(t.Context(), command, nil, nil)
		require.NoError(t, err, command)
		want.Output = want.Stdout + want.Stderr
		assert.Equal(t, want, got, command)
	}
}

func TestInput(t *testing.T) {
	sh, _ := newShell(t)
	input := strings.Repeat("é\n", 1<<20)
	for command, want := range map[string]string{"wc -l": "1048576\n", "head -n 1": "é\n", "true": ""} {
		got, err := sh.Shell(t.Context(), command, nil, &input)
		require.NoError(t, err)
		assert.Equal(t, want, got.Stdout)
	}
}

func TestOutputThatCannotBeReturnedWholeIsAnError(t *testing.T) {
	sh, _ := newShell(t)
	_, err := sh.Shell(t.Context(), "head -c 67108864 /dev/zero; echo last >&2; exit 3", nil, nil)
	apierrortest.Fails(t, err, apierror.LimitExceeded, "exited with 3", "67108869", "to a file", "last")
}

func TestALossIsTold(t *testing.T) {
	losses := 0
	sh := open(t, shell.Options{Dir: t.TempDir(), TempDir: t.TempDir(), OnLoss: func(string) { losses++ }})
	for _, command := range []string{"echo é", `printf '\351'`} {
		_, err := sh.Shell(t.Context(), command, nil, nil)
		require.NoError(t, err)
	}
	assert.Equal(t, 1, losses)
}

func TestOnlyAllowedVariablesReachACommand(t *testing.T) {
	for _, name := range []string{"OPENAI_API_KEY", "ANYTHING_ELSE", "HTTPS_PROXY"} {
		t.Setenv(name, "dummy-secret")
	}
	t.Setenv("LC_TIME", "C")
	t.Setenv("CARGO_HOME", "/opt/cargo")
	sh, _ := newShell(t)
	got, err := sh.Shell(t.Context(), "env", nil, nil)
	require.NoError(t, err)
	assert.NotContains(t, got.Output, "dummy-secret")
	assert.Subset(t, strings.Split(got.Output, "\n"), []string{"LC_TIME=C", "CARGO_HOME=/opt/cargo", "TMPDIR=/tmp"})
	assert.Contains(t, got.Output, "\nPATH="+os.Getenv("PATH"))
}

func TestBadArguments(t *testing.T) {
	sh, _ := newShell(t)
	for _, secs := range []float64{0, -1, math.NaN(), math.Inf(-1)} {
		_, err := sh.Shell(t.Context(), "true", &secs, nil)
		apierrortest.Fails(t, err, apierror.InvalidArgument, "timeout")
	}
	for _, command := range []string{"", " \n", "echo \x00"} {
		_, err := sh.Shell(t.Context(), command, nil, nil)
		apierrortest.Fails(t, err, apierror.InvalidArgument, "command")
	}
}

func TestTimeouts(t *testing.T) {
	sh, _ := newShell(t)
	_, err := sh.Shell(t.Context(), "echo started; sleep 600", new(0.5), nil)
	apierrortest.Fails(t, err, apierror.LimitExceeded, "500ms", "started")
	_, err = sh.Shell(t.Context(), "sleep 600", new(1e-300), nil)
	apierrortest.Fails(t, err, apierror.LimitExceeded, "printed nothing")
	_, err = sh.Shell(t.Context(), "true", new(math.Inf(1)), nil)
	assert.NoError(t, err)

	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	_, err = sh.Shell(ctx, "yes started | head -n 10000; sleep 600", new(600.0), nil)
	apierrortest.Fails(t, err, apierror.LimitExceeded, "run's time", "the end of its output", "started")
}

func TestCancelling(t *testing.T) {
	sh, _ := newShell(t)
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(20*time.Millisecond, cancel)
	_, err := sh.Shell(ctx, "sleep 600", nil, nil)
	assert.Equal(t, context.Canceled, err)
}

func TestACommandThatCannotStart(t *testing.T) {
	sh, options := newShell(t)
	require.NoError(t, os.Remove(options.Dir))
	_, err := sh.Shell(t.Context(), "true", nil, nil)
	apierrortest.Fails(t, err, apierror.IO, "could not start")
}
