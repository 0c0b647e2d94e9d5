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
	// Offload, if set, saves each command's output in OutputDir, which is made on first need.
	Offload   *Offload
	OutputDir string
	// OnCommand, if set, is told of each command that has ended. exitCode is nil after a signal or a timeout.
	OnCommand func(command string, exitCode *int32, took time.Duration)
}

// Shell runs one agent's commands, one at a time.
type Shell struct {
	options Options
	archive archive
}

// New returns a Shell.
func New(options Options) *Shell {
	return &Shell{options: options, archive: archive{dir: options.OutputDir, room: maxSavedInAll}}
}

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
	stdout, stderr := newStream(), newStream()
	if s.options.Offload != nil {
		stdout.saved, stderr.saved = s.archive.next()
	}
	start := time.Now()
	exit, err := launch.Run(ctx, launch.Command{
		Path:    "/bin/sh",
		Args:    []string{"-c", command},
		Dir:     s.options.Dir,
		Env:     environment(os.Environ(), s.options.TempDir),
		Stdout:  stdout,
		Stderr:  stderr,
		Timeout: timeout,
	})
	result := s.output(stdout, stderr)
	if err == nil && exit.Signal == 0 {
		result.ExitCode = new(int32(exit.Code))
	}
	if s.options.OnCommand != nil && (err == nil || ctx.Err() != nil) {
		s.options.OnCommand(command, result.ExitCode, time.Since(start))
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
	}
	return result, nil
}

// stream takes one of a command's outputs.
type stream struct {
	*excerpt.Last
	// saved is nil unless output is offloaded.
	saved *savedFile
}

func newStream() *stream { return &stream{Last: excerpt.NewLast(maxOutputBytes)} }

func (s *stream) Write(p []byte) (int, error) {
	if s.saved != nil {
		s.saved.add(p)
	}
	return s.Last.Write(p)
}

// output is what the program gets of the streams of a command that has ended.
func (s *Shell) output(stdout, stderr *stream) Result {
	out, outCut := stdout.Text()
	errOut, errCut := stderr.Text()
	end := excerpt.Tail(out+errOut, maxOutputBytes)
	offload := s.options.Offload
	if offload != nil {
		stdout.saved.close()
		stderr.saved.close()
		end = offload.tail(end)
	}
	result := Result{Output: end, Truncated: outCut || errCut || len(end) < len(out)+len(errOut)}
	if offload != nil && result.Truncated {
		result.Output = strings.TrimSuffix(end, "\n") + "\n" + offloadNote(stdout.saved, stderr.saved)
	}
	return result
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
