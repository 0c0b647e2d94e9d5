// Package shell is the host side of the shell module.
package shell

import (
	"context"
	"errors"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/workspace/files"
	"example.com/gg/internal/workspace/protect"
)

const (
	defaultTimeout = 120 * time.Second
	// MaxTimeout is the longest that a call waits, whatever it is told.
	MaxTimeout = 24 * time.Hour
	// maxEndBytes is how much of the output's end a failure quotes, and the most that an offloaded command returns of it.
	maxEndBytes = 16 << 10
)

// Options says where commands run.
type Options struct {
	// Dir is the working directory, and TempDir an existing directory that becomes /tmp, or at least TMPDIR.
	Dir, TempDir string
	// Confinement widens or lifts the policy that commands are held to.
	Confinement launch.Confinement
	// Origin, if set, is the workspace that Dir is a worktree of. Commands may read it, for the tools installed there.
	Origin string
	// AskHost, if set, decides whether commands may reach a host that Confinement does not name. It is called only
	// during one of the Shell's calls, with that call's context.
	AskHost func(ctx context.Context, host string) (bool, error)
	// AskPath, if set, decides whether commands may from now on read or write a path, for want of which one has failed.
	AskPath func(ctx context.Context, command, path string, write bool) (bool, error)
	// Offload, if set, saves each command's output in OutputDir, which is made on first need.
	Offload   *Offload
	OutputDir string
	// OnLoss, if set, is told that a result has stand-ins for bytes that are not UTF-8.
	OnLoss func(source string)
	// OnCommand, if set, is told of each command that has ended. exitCode is nil after a signal or a timeout.
	OnCommand func(command string, exitCode *int32, took time.Duration)
}

// Shell runs one agent's commands. It takes one call at a time.
type Shell struct {
	options   Options
	archive   archive
	protected *protect.Paths
	// confined is made for the first confined command.
	confined *confined
	// jobs are the background commands. An id counts from 1.
	jobs      []*job
	questions chan question
	widening
}

// New returns a Shell, which the caller must Close.
func New(options Options) *Shell {
	return &Shell{
		options: options, archive: archive{dir: options.OutputDir, room: maxSavedInAll}, questions: make(chan question),
		protected: protect.New(options.Dir, options.TempDir, options.Confinement.Protected),
	}
}

// Close ends the background commands, and all else that commands have left.
func (s *Shell) Close() {
	for _, j := range s.jobs {
		j.stop()
	}
	for _, j := range s.jobs {
		<-j.done
	}
	s.retire()
	s.closeRetired()
}

// Attach gives the Shell to a new owner, whose options differ only in their functions.
func (s *Shell) Attach(options Options) { s.options = options }

// Result is how a command ended.
type Result struct {
	// ExitCode is nil after a signal.
	ExitCode *int32
	// Output is stdout, then stderr, then what gg has to say of them. Truncated says that it has only their end.
	Output         string
	Truncated      bool
	Stdout, Stderr string
}

// Shell runs command with the Interpreter. Any exit status is a success.
// Reaching ctx's deadline is a timeout like the command's own; only a cancellation returns ctx's error.
func (s *Shell) Shell(ctx context.Context, command string, timeoutSecs *float64, stdin *string) (Result, error) {
	run, finish, err := s.Begin(ctx, command, timeoutSecs, stdin)
	if err != nil {
		return Result{}, err
	}
	leave := s.Attend(ctx)
	run()
	leave()
	return finish()
}

// Begin is Shell in parts, for commands that overlap. run must be called, and may be called on any goroutine.
// finish comes after it, and like Begin is one of the Shell's calls.
func (s *Shell) Begin(ctx context.Context, command string, timeoutSecs *float64, stdin *string) (run func(), finish func() (Result, error), _ error) {
	if err := checkCommand(command); err != nil {
		return nil, nil, err
	}
	timeout, err := timeoutOf(timeoutSecs)
	if err != nil {
		return nil, nil, err
	}
	var input io.Reader
	if stdin != nil {
		input = strings.NewReader(*stdin)
	}
	stdout, stderr := newStream(files.MaxBytes), newStream(files.MaxBytes)
	run, end := s.begin(ctx, command, timeout, input, stdout, stderr)
	return run, func() (Result, error) {
		ended, err := end()
		return s.result(ended, err, timeout, stdout, stderr)
	}, nil
}

func (s *Shell) result(ended Ended, err error, timeout time.Duration, stdout, stderr *stream) (Result, error) {
	switch {
	case errors.Is(err, context.Canceled):
		return Result{}, context.Canceled
	case errors.Is(err, context.DeadlineExceeded):
		return Result{}, errOutOfTime(ended.Result)
	case err != nil:
		return Result{}, errCannotStart(err)
	case ended.PastBound != "":
		return Result{}, errPastBound(ended.PastBound, ended.Result)
	case ended.Flooded:
		return Result{}, errPrintedTooMuch(ended.Result)
	case ended.TimedOut:
		return Result{}, errTimedOut(timeout, ended.Result)
	case stdout.size+stderr.size > files.MaxBytes:
		return Result{}, errTooMuchOutput(stdout.size+stderr.size, ended.Result)
	}
	result := ended.Result
	result.Stdout, result.Stderr = s.text(stdout.whole.String()), s.text(stderr.whole.String())
	if s.options.Offload == nil {
		result.Output, result.Truncated = withNote(result.Stdout+result.Stderr, ended.denials), false
	}
	return result, nil
}

func checkCommand(command string) error {
	switch {
	case strings.TrimSpace(command) == "":
		return errBlankCommand()
	case strings.ContainsRune(command, 0):
		return errNULInCommand()
	}
	return nil
}

func (s *Shell) text(text string) string {
	if s.options.OnLoss != nil && !utf8.ValidString(text) {
		s.options.OnLoss(lossInOutput)
	}
	return excerpt.Valid(text)
}

// Ended is a command that ended by itself, or was killed for its time or for printing too much.
type Ended struct {
	Result
	TimedOut, Flooded bool
	// PastBound says which bound on memory or processes it was killed at, if any.
	PastBound string
	// denials is the note that ends Output, if the policy stopped something.
	denials string
}

// Run is Shell for gg's own commands, and keeps only the end of their output. The error is ctx's, or says why the
// command could not start.
func (s *Shell) Run(ctx context.Context, command string, timeout time.Duration) (Ended, error) {
	run, end := s.begin(ctx, command, timeout, nil, newStream(0), newStream(0))
	leave := s.Attend(ctx)
	run()
	leave()
	return end()
}

// begin returns the two halves of a command's work, of which only the second touches the Shell.
func (s *Shell) begin(ctx context.Context, command string, timeout time.Duration, stdin io.Reader, stdout, stderr *stream) (func(), func() (Ended, error)) {
	launched, runner, err := s.prepare(ctx, command)
	if err != nil {
		return func() {}, func() (Ended, error) { return Ended{}, err }
	}
	if s.options.Offload != nil {
		stdout.saved, stderr.saved = s.archive.next()
	}
	s.inFlight++
	var exit launch.Exit
	var took time.Duration
	var stopped error
	run := func() {
		ctx, stop := context.WithCancelCause(ctx)
		defer stop(nil)
		printing, start := &flood{stop: stop}, time.Now()
		launched.Stdin, launched.Stdout, launched.Stderr, launched.Timeout = stdin, printing.watch(stdout), printing.watch(stderr), timeout
		exit, err = runner(ctx, launched)
		took, stopped = time.Since(start), context.Cause(ctx)
	}
	return run, func() (Ended, error) {
		s.inFlight--
		result, denials := s.end(stdout, stderr), s.explain(complaints(exit, stdout, stderr), exit.Code != 0)
		if err == nil && exit.Code != 0 {
			denials, err = s.offer(ctx, command, denials)
		}
		if exit.LeftRunning && backgrounds().MatchString(command) {
			denials += leftRunning
		}
		result.Output = withNote(result.Output, denials)
		if err == nil && exit.Signal == 0 {
			result.ExitCode = new(int32(exit.Code))
		}
		if s.options.OnCommand != nil && (err == nil || stopped != nil) {
			s.options.OnCommand(command, result.ExitCode, took)
		}
		if err != nil && errors.Is(stopped, errFlood) {
			return Ended{Result: result, Flooded: true}, nil
		}
		return Ended{Result: result, TimedOut: exit.TimedOut, PastBound: pastBound(exit, launched.Bounds), denials: denials}, err
	}
}

// backgrounds matches a lone &. Without one, what a command leaves running is a tool's own helper, and not worth a word.
var backgrounds = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^&>|<]&($|[^&>])`) })

// runner is launch.Run, in a world or not.
type runner func(context.Context, launch.Command) (launch.Exit, error)

// prepare returns a command that lacks only its streams and its timeout, and the runner that must be called with it.
func (s *Shell) prepare(ctx context.Context, text string) (launch.Command, runner, error) {
	command := launch.Command{Path: Interpreter(), Args: []string{"-c", text}, Supervise: true, Bounds: s.options.bounds()}
	if s.options.Confinement.Unconfined {
		command.Dir, command.Env = s.options.Dir, append(environment(os.Environ()), "TMPDIR="+s.options.TempDir)
		command.Env = append(command.Env, passed(registryVariables)...)
		return command, launch.Run, nil
	}
	if c := s.confined; c != nil && c.world != nil && !c.world.Intact() {
		s.Close()
	}
	if s.confined == nil {
		if !s.busy() {
			s.closeRetired()
		}
		options := s.options
		options.Confinement.AllowPaths = slices.Concat(options.Confinement.AllowPaths, s.allowed)
		if options.AskHost != nil {
			options.AskHost = s.askDuringCall
		}
		var err error
		if s.confined, err = confine(ctx, options, s.protected); err != nil {
			return command, nil, err
		}
	}
	command.Dir, command.Env = s.confined.dir, s.confined.env
	return command, s.confined.prepare(), nil
}

func (s *Shell) explain(complaints string, failed bool) string {
	if s.confined == nil {
		return ""
	}
	return s.confined.explain(complaints, failed) + s.confined.guard.Notes()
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

func timeoutOf(secs *float64) (time.Duration, error) {
	if secs == nil {
		return defaultTimeout, nil
	}
	if math.IsNaN(*secs) || *secs <= 0 {
		return 0, errBadTimeout(*secs)
	}
	// Rounded up, because to launch zero means no limit.
	return time.Duration(math.Ceil(min(*secs, MaxTimeout.Seconds()) * float64(time.Second))), nil
}
