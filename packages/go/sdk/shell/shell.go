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

// Run runs a command with `sh -c` in the workspace and waits for it to end.
//
// A command that exits with a failure is not an error, so check ExitCode.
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
	result, err := wire.ShellShell(command, wire.Given(o.Timeout.Seconds()), wire.Given(o.Stdin))
	return RunResult{wire.Or(result.ExitCode, -1), result.Output, result.Truncated, result.Stdout, result.Stderr}, err
}
