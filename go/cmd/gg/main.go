// Command gg runs whole programs, in any of its languages, as sandboxed WebAssembly. docs/reference/cli.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/gg/gg"
	"example.com/gg/internal/base/version"
	"example.com/gg/internal/study/toolchain"
	"example.com/gg/internal/ui/terminal"
	"example.com/gg/internal/wasm"
)

// The exit codes.
const (
	exitOK       = 0
	exitFailed   = 1
	exitUsage    = 2
	exitCeiling  = 3
	exitInternal = 4
)

// exitCode ends gg with a failure that has already been reported.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

func main() { os.Exit(run()) }

func run() int {
	wasm.TuneHeap()
	// `bazel run` starts a binary among its runfiles, and says here where the user was.
	if dir := os.Getenv("BUILD_WORKING_DIRECTORY"); dir != "" {
		if err := os.Chdir(dir); err != nil {
			return complain(exitUsage, err)
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// The first Ctrl-C stops gg in order, and a second kills it.
	context.AfterFunc(ctx, func() { signal.Reset(os.Interrupt) })
	// A closed pipe must be an error from a write, so that temporary files are still removed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	started := false
	root := rootCommand()
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	err := root.ExecuteContext(ctx)
	code, reported := errors.AsType[exitCode](err)
	_, misused := errors.AsType[*gg.UsageError](err)
	switch {
	case err == nil:
		return exitOK
	case reported:
		return int(code)
	case ctx.Err() != nil:
		return complain(exitFailed, errors.New("interrupted"))
	case errors.Is(err, syscall.EPIPE):
		return exitFailed
	case misused || !started:
		return complain(exitUsage, err)
	}
	return complain(exitInternal, err)
}

func complain(code int, err error) int {
	fmt.Fprintln(os.Stderr, "gg:", terminal.Printable(strings.TrimSpace(err.Error())))
	return code
}

func warn(warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(os.Stderr, "gg: warning:", terminal.Printable(warning))
	}
}

// unlessInterrupted gives up on a read when ctx ends: a terminal or a FIFO may never end, and Ctrl-C must still work.
func unlessInterrupted[T any](ctx context.Context, read func() (T, error)) (none T, _ error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

func usagef(format string, args ...any) error {
	return &gg.UsageError{Err: fmt.Errorf(format, args...)}
}

func rootCommand() *cobra.Command {
	root := group("gg", "Run whole programs as sandboxed WebAssembly", chatCommand(), runCommand(), runsCommand(), diffCommand(), undoCommand(), execCommand(), studyCommand(), workerCommand(), mcpCommand(), acpCommand(), consoleCommand(), languagesCommand(), docsCommand(), promptCommand(), configCommand(), selfcheckCommand())
	chatIn(root, root.Help)
	root.Flags().VisitAll(func(flag *pflag.Flag) { flag.Hidden = true }) // gg chat --help lists them
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(explainFlagError)
	root.Version = version.Number + "\nwasmtime " + toolchain.Engine()
	completeValues(root)
	return root
}

// group is a command that only holds others. Alone it prints its help, and it refuses a name that it does not hold.
func group(name, summary string, members ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{
		Use: name, Short: summary,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return unknownCommand(command, args[0])
		},
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(members...)
	return command
}
