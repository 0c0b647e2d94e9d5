// Package shell is the host side of the shell module.
package shell

import (
	"context"
	"errors"
	"math"
	"os"
	"strings"
	"time"

	"example.com/gg/internal/excerpt"
	"example.com/gg/internal/launch"
)

const (
	defaultTimeout = 120 * time.Second
	maxTimeout     = 24 * time.Hour
	maxOutputBytes = 16 << 10
)

// Options says where commands run.
type Options struct {
	// Dir is the working directory, and TempDir an existing directory that becomes TMPDIR.
	Dir, TempDir string
}

// Shell runs one agent's commands.
type Shell struct{ options Options }

// New returns a Shell.
func New(options Options) *Shell { return &Shell{options: options} }

// Result is how a command ended.
type Result struct {
	// ExitCode is nil after a signal.
	ExitCode *int32
	// Output is the end of stdout followed by stderr.
	Output    string
	Truncated bool
}

// Shell runs command with sh -c. Any exit status is a success.
// Reaching ctx's deadline is a timeout like the command's own; only a cancellation returns ctx's error.
func (s *Shell) Shell(ctx context.Context, command string, timeoutSecs *float64) (Result, error) {
	switch {
	case strings.TrimSpace(command) == "":
		return Result{}, errBlankCommand()
	case strings.ContainsRune(command, 0):
		return Result{}, errNULInCommand()
	}
	timeout, err := timeoutOf(timeoutSecs)
	if err != nil {
		return Result{}, err
	}
	stdout, stderr := excerpt.NewLast(maxOutputBytes), excerpt.NewLast(maxOutputBytes)
	exit, err := launch.Run(ctx, launch.Command{
		Path:    "/bin/sh",
		Args:    []string{"-c", command},
		Dir:     s.options.Dir,
		Env:     environment(os.Environ(), s.options.TempDir),
		Stdout:  stdout,
		Stderr:  stderr,
		Timeout: timeout,
	})
	out, outCut := stdout.Text()
	errOut, errCut := stderr.Text()
	result := Result{
		Output:    excerpt.Tail(out+errOut, maxOutputBytes),
		Truncated: outCut || errCut || len(out)+len(errOut) > maxOutputBytes,
	}
	switch {
	case errors.Is(err, context.Canceled):
		return Result{}, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return Result{}, errOutOfTime(result)
	case err != nil:
		return Result{}, errCannotStart(err)
	case exit.TimedOut:
		return Result{}, errTimedOut(timeout, result)
	case exit.Signal == 0:
		result.ExitCode = new(int32(exit.Code))
	}
	return result, nil
}

func timeoutOf(secs *float64) (time.Duration, error) {
	if secs == nil {
		return defaultTimeout, nil
	}
	if math.IsNaN(*secs) || *secs <= 0 {
		return 0, errBadTimeout(*secs)
	}
	// Rounded up, because to launch zero means no limit.
	return time.Duration(math.Ceil(min(*secs, maxTimeout.Seconds()) * float64(time.Second))), nil
}
