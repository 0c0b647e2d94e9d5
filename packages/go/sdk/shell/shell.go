// Package shell runs commands in the workspace.
package shell

import (
	"time"

	"gg/internal/wire"
)

// RunResult is how a command ended, and what it printed.
type RunResult struct {
	// Its exit status, or -1 if a signal ended it.
	ExitCode int
	// All of its standard output, then all of its standard error, then any note from gg.
	Output string
	// Whether that has only the end, as it does for an agent whose output is saved to files.
	Truncated bool
	// All of its standard output.
	Stdout string
	// All of its standard error.
	Stderr string
}

// Options says how long a command may take, and what it reads.
type Options struct {
	// The time until the command and its children are killed, such as `10 * time.Minute`. The default is two minutes,
	// and it never exceeds 24 hours or the time that the run has left.
	Timeout time.Duration
	// Text for its standard input, which is otherwise empty.
	Stdin string
}

// Progress is what a background command has done since it was last read.
type Progress struct {
	// Its new output, with both streams in the order that they were written, then any note from gg.
	Output string
	// Whether it, or anything that it started, is still running.
	Running bool
	// Its exit status, or -1 while it runs and if it was stopped or a signal ended it.
	ExitCode int
}

// WaitOptions says what to wait for before reading a background command.
type WaitOptions struct {
	// A text to wait for in the new output, such as `Listening on`. The wait also ends if the command does.
	Until string
	// The longest to wait. The default is 30 seconds with a text to wait for, and otherwise no time.
	Timeout time.Duration
}

// Run runs a command with bash in the workspace and waits for it to end.
//
// A command that exits with a failure is not an error, so check ExitCode. Other goroutines run meanwhile, and so can
// their commands.
//
//	result, err := shell.Run("make test", shell.Options{Timeout: 10 * time.Minute})
//	if err != nil {
//		panic(err)
//	}
//	if result.ExitCode != 0 {
//		views.OpenText("test failures", result.Output)
//	}
//
// It fails with [core.LimitExceeded], and the output so far, on a timeout or past 64 MiB of output;
// [core.InvalidArgument] if the timeout is negative; and [core.IOError] if the command cannot be started.
//
// Parameters:
//   - command: The shell command line.
//   - options: The timeout, and the input.
//
//gg:operation shell.shell
func Run(command string, options ...Options) (RunResult, error) {
	o := wire.Options(options)
	result, err := wire.Command(command, wire.Given(o.Timeout.Seconds()), wire.Given(o.Stdin))
	return RunResult{wire.Or(result.ExitCode, -1), result.Output, result.Truncated, result.Stdout, result.Stderr}, err
}

// Start starts a command in the background, such as a server, and returns its id.
//
// It runs until it ends, until you stop it, or until you end. Later commands can reach a port that it listens on.
// Read it to wait until it is ready.
//
//	server, err := shell.Start("python3 -u -m http.server 8000")
//	if err != nil {
//		panic(err)
//	}
//	shell.Read(server, shell.WaitOptions{Until: "Serving"})
//	page, _ := shell.Run("curl -s localhost:8000")
//	views.OpenText("page", page.Output)
//
// It fails with [core.LimitExceeded] if 32 are running, and [core.IOError] if the command cannot be started.
//
// Parameters:
//   - command: The shell command line.
//
//gg:operation shell.start
func Start(command string) (int, error) { return wire.ShellStart(command) }

// Read returns what a background command has printed since it was last read.
//
// It first waits for a text, if one is given, or else for the command to end or the timeout to pass. Of output that
// is not read, only the last 8 to 16 MiB is kept.
//
// It fails with [core.NotFound] if there is no such command, and [core.LimitExceeded], with the output so far, if the
// text does not come in time.
//
// Parameters:
//   - id: The id that starting the command gave.
//   - options: What to wait for.
//
//gg:operation shell.read
func Read(id int, options ...WaitOptions) (Progress, error) {
	o := wire.Options(options)
	return progress(wire.ShellRead(id, wire.Given(o.Until), wire.Given(o.Timeout.Seconds())))
}

// Stop ends a background command and all that it started.
//
// They get SIGTERM, and are killed two seconds later. It returns the output that was not yet read.
//
// It fails with [core.NotFound] if there is no such command.
//
// Parameters:
//   - id: The id that starting the command gave.
//
//gg:operation shell.stop
func Stop(id int) (Progress, error) { return progress(wire.ShellStop(id)) }

func progress(p wire.ShellProgress, err error) (Progress, error) {
	return Progress{p.Output, p.Running, wire.Or(p.ExitCode, -1)}, err
}
