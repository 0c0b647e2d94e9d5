// Package shell is the host side of the shell module.
package shell

import (
	"context"
	"errors"
	"io"
	"math"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/workspace/files"
)

const (
	defaultTimeout = 120 * time.Second
	maxTimeout     = 24 * time.Hour
	// maxEndBytes is how much of the output's end a failure quotes, and the most that an offloaded command returns of it.
	maxEndBytes = 16 << 10
)

// Options says where commands run.
type Options struct {
	// Dir is the working directory, and TempDir an existing directory that becomes TMPDIR.
	Dir, TempDir string
	// Confinement widens or lifts the policy that commands are held to.
	Confinement launch.Confinement
	// Origin, if set, is the workspace that Dir is a worktree of. Commands may read it, for the tools installed there.
	Origin string
	// Offload, if set, saves each command's output in OutputDir, which is made on first need.
	Offload   *Offload
	OutputDir string
	// OnLoss, if set, is told that a result has stand-ins for bytes that are not UTF-8.
	OnLoss func(source string)
	// OnCommand, if set, is told of each command that has ended. exitCode is nil after a signal or a timeout.
	OnCommand func(command string, exitCode *int32, took time.Duration)
}

// Shell runs one agent's commands, one at a time.
type Shell struct {
	options Options
	archive archive
	// policy is made for the first confined command, with the variables that keep tools within it.
	policy    *policy
	variables []string
}

// New returns a Shell.
func New(options Options) *Shell {
	return &Shell{options: options, archive: archive{dir: options.OutputDir, room: maxSavedInAll}}
}

// Result is how a command ended.
type Result struct {
	// ExitCode is nil after a signal.
	ExitCode *int32
	// Output is stdout, then stderr, then what gg has to say of them. Truncated says that it has only their end.
	Output         string
	Truncated      bool
	Stdout, Stderr string
}

// Shell runs command with sh -c. Any exit status is a success.
// Reaching ctx's deadline is a timeout like the command's own; only a cancellation returns ctx's error.
func (s *Shell) Shell(ctx context.Context, command string, timeoutSecs *float64, stdin *string) (Result, error) {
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
	var input io.Reader
	if stdin != nil {
		input = strings.NewReader(*stdin)
	}
	stdout, stderr := newStream(files.MaxBytes), newStream(files.MaxBytes)
	ended, err := s.run(ctx, command, timeout, input, stdout, stderr)
	switch {
	case errors.Is(err, context.Canceled):
		return Result{}, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return Result{}, errOutOfTime(ended.Result)
	case err != nil:
		return Result{}, errCannotStart(err)
	case ended.Flooded:
		return Result{}, errPrintedTooMuch(ended.Result)
	case ended.TimedOut:
		return Result{}, errTimedOut(timeout, ended.Result)
	case stdout.size+stderr.size > files.MaxBytes:
		return Result{}, errTooMuchOutput(stdout.size+stderr.size, ended.Result)
	}
	result := ended.Result
	result.Stdout, result.Stderr = s.text(stdout), s.text(stderr)
	if s.options.Offload == nil {
		result.Output, result.Truncated = withNote(result.Stdout+result.Stderr, ended.denials), false
	}
	return result, nil
}

func (s *Shell) text(printed *stream) string {
	text := printed.whole.String()
	if s.options.OnLoss != nil && !utf8.ValidString(text) {
		s.options.OnLoss(lossInOutput)
	}
	return excerpt.Valid(text)
}

// Ended is a command that ended by itself, or was killed for its time or for printing too much.
type Ended struct {
	Result
	TimedOut, Flooded bool
	// denials is the note that ends Output, if the policy stopped something.
	denials string
}

// Run is Shell for gg's own commands, and keeps only the end of their output. The error is ctx's, or says why the
// command could not start.
func (s *Shell) Run(ctx context.Context, command string, timeout time.Duration) (Ended, error) {
	return s.run(ctx, command, timeout, nil, newStream(0), newStream(0))
}

func (s *Shell) run(ctx context.Context, command string, timeout time.Duration, stdin io.Reader, stdout, stderr *stream) (Ended, error) {
	if s.options.Offload != nil {
		stdout.saved, stderr.saved = s.archive.next()
	}
	policy, release := s.confine(ctx)
	defer release()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	printing := &flood{stop: stop}
	start := time.Now()
	exit, err := launch.Run(ctx, launch.Command{
		Path:      "/bin/sh",
		Args:      []string{"-c", command},
		Dir:       s.options.Dir,
		Env:       append(environment(os.Environ(), s.options.TempDir), s.variables...),
		Policy:    policy,
		Supervise: true,
		Stdin:     stdin,
		Stdout:    printing.watch(stdout),
		Stderr:    printing.watch(stderr),
		Timeout:   timeout,
	})
	result, denials := s.end(stdout, stderr), ""
	if policy != nil {
		denials = s.policy.explain(complaints(exit, stdout, stderr), s.options.Dir)
		result.Output = withNote(result.Output, denials)
	}
	if err == nil && exit.Signal == 0 {
		result.ExitCode = new(int32(exit.Code))
	}
	if s.options.OnCommand != nil && (err == nil || ctx.Err() != nil) {
		s.options.OnCommand(command, result.ExitCode, time.Since(start))
	}
	if err != nil && errors.Is(context.Cause(ctx), errFlood) {
		return Ended{Result: result, Flooded: true}, nil
	}
	return Ended{Result: result, TimedOut: exit.TimedOut, denials: denials}, err
}

// confine returns the policy that commands are held to, or nil, and a function to call when the command has ended.
func (s *Shell) confine(ctx context.Context) (*launch.Policy, func()) {
	if s.options.Confinement.Unconfined {
		return nil, func() {}
	}
	if s.policy == nil {
		s.policy, s.variables = newPolicy(s.options), cacheVariables(s.options.TempDir)
		if path := s.policy.gitConfig(ctx, s.options); path != "" {
			s.variables = append(s.variables, "GIT_CONFIG_GLOBAL="+path)
		}
	}
	return s.policy.pinned()
}

// complaints is where a command may have said what went wrong. The standard output of one that succeeded is only data.
func complaints(exit launch.Exit, stdout, stderr *stream) string {
	text, _ := stderr.Text()
	if exit.Code != 0 {
		out, _ := stdout.Text()
		text = out + "\n" + text
	}
	return text
}

func withNote(output, note string) string {
	if note == "" {
		return output
	}
	return strings.TrimSuffix(output, "\n") + "\n" + note
}

// stream takes one of a command's outputs.
type stream struct {
	*excerpt.Last
	// whole has all of it, unless its size passes most.
	whole      strings.Builder
	size, most int64
	// saved is nil unless output is offloaded.
	saved *savedFile
}

func newStream(most int64) *stream { return &stream{Last: excerpt.NewLast(maxEndBytes), most: most} }

func (s *stream) Write(p []byte) (int, error) {
	if s.saved != nil {
		s.saved.add(p)
	}
	if s.size += int64(len(p)); s.size <= s.most {
		s.whole.Grow(len(p))
		s.whole.Write(p)
	}
	return s.Last.Write(p)
}

// end is the last of what a command printed.
func (s *Shell) end(stdout, stderr *stream) Result {
	out, outCut := stdout.Text()
	errOut, errCut := stderr.Text()
	end := excerpt.Tail(out+errOut, maxEndBytes)
	offload := s.options.Offload
	if offload != nil {
		stdout.saved.close()
		stderr.saved.close()
		end = offload.tail(end)
	}
	result := Result{Output: end, Truncated: outCut || errCut || len(end) < len(out)+len(errOut)}
	if offload != nil && result.Truncated {
		result.Output = withNote(end, offloadNote(stdout.saved, stderr.saved))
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
