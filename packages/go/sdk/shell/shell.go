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
	// Its standard output followed by its standard error. Of a long output only the end is kept, at most 16 KiB.
	Output string
	// Whether the start of the output is missing.
	Truncated bool
}

// Options says how long a command may take.
type Options struct {
	// The time until the command and its children are killed, such as `10 * time.Minute`. The default is two minutes,
	// and it never exceeds 24 hours or the time that the run has left.
	Timeout time.Duration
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
// It fails with [core.LimitExceeded], and the output so far, on a timeout; [core.InvalidArgument] if the timeout is
// negative; and [core.IOError] if the command cannot be started.
//
// Parameters:
//   - command: The shell command line.
//   - options: The timeout.
//
//gg:operation shell.shell
func Run(command string, options ...Options) (RunResult, error) {
	result, err := wire.ShellShell(command, wire.Given(wire.Options(options).Timeout.Seconds()))
	return RunResult{wire.Or(result.ExitCode, -1), result.Output, result.Truncated}, err
}
