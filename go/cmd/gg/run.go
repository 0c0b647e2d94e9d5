package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/gg/gg"
	"example.com/gg/internal/text/textfile"
	"example.com/gg/internal/ui/terminal"
)

// maxTask is the size of the longest task that is read from standard input.
const maxTask = 1 << 20

const runsUsage = "the `DIR` that keeps records (default: gg/runs in the XDG state directory)"

var exitCodes = map[gg.Status]exitCode{
	gg.ModelError: exitFailed, gg.AuthError: exitFailed, gg.Canceled: exitFailed,
	gg.Exhausted: exitCeiling, gg.TimedOut: exitCeiling, gg.LimitExceeded: exitCeiling,
}

func runCommand() *cobra.Command {
	var options gg.RunOptions
	var asJSON bool
	command := &cobra.Command{
		Use:   "run TASK... | - | --resume ID",
		Short: "Give a task to an agent that answers in programs",
		Long: "Give a task to an agent that answers in programs.\n" +
			"Several words are one task, and - reads it from standard input. The agent may run commands unless you pass --deny shell.",
		RunE: func(command *cobra.Command, words []string) (err error) {
			if command.Flags().Changed("max-turns") && options.MaxTurns < 1 {
				return usagef("--max-turns must be at least 1, not %d", options.MaxTurns)
			}
			if options.Resume == "" {
				if err := checkChosenWorkspace(options.Workspace); err != nil {
					return err
				}
			}
			if options.Task, err = readTask(command.Context(), words); err != nil {
				return &gg.UsageError{Err: err}
			}
			return runAgent(command.Context(), options, asJSON)
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Model, "model", "", "the model's `PROVIDER/NAME`, where the provider is openai or anthropic; or replay/FILE")
	flags.StringVar(&options.BaseURL, "base-url", "", "the `URL` of a server to call in place of the provider's own")
	flags.StringVar(&options.APIKeyEnv, "api-key-env", "", "the `NAME` of the variable that holds the server's key; --base-url gets no other")
	flags.StringToStringVar(&options.HeaderEnv, "header-env", nil, "send one more header, as `HEADER=VARIABLE`")
	flags.StringVar(&options.Reply, "reply", "", replyUsage)
	flags.IntVar(&options.MaxTurns, "max-turns", 0, fmt.Sprintf("stop an agent after `N` turns (default %d)", gg.DefaultMaxTurns))
	flags.StringArrayVar(&options.Files, "file", nil, "show the agent the workspace's file at `PATH` from the start; repeat it for more")
	flags.StringVar(&options.Resume, "resume", "", "go on with the run that has this `ID`")
	flags.StringVar(&options.Runs, "runs", "", runsUsage)
	flags.BoolVar(&asJSON, "json", false, "print the lines of the run's record")
	addLanguageFlag(flags, &options.Language)
	addSandboxFlags(flags, &options.Options)
	return command
}

// readTask returns "" only if there are no words, which leaves the task to a record.
func readTask(ctx context.Context, words []string) (task string, err error) {
	if task = strings.Join(words, " "); task == "-" {
		task, err = unlessInterrupted(ctx, func() (string, error) { return textfile.ReadFrom(os.Stdin, "standard input", maxTask) })
	}
	if task = strings.TrimSpace(strings.ReplaceAll(task, "\r\n", "\n")); err == nil && task == "" && len(words) > 0 {
		err = errors.New("the task is blank: say what the agent is to do")
	}
	return task, err
}

func runAgent(ctx context.Context, options gg.RunOptions, asJSON bool) error {
	result, printErr, err := watchRun(ctx, options, asJSON)
	switch {
	case err != nil:
		return err
	case result.Status == gg.Completed && printErr == nil:
		return nil
	case result.Status == gg.Completed:
		return exitCode(complain(exitFailed, fmt.Errorf("the run %s completed, but was not printed in full: %w", result.ID, printErr)))
	}
	why := result.Error
	if result.Status == gg.Canceled && printErr != nil {
		why = "it could not be printed: " + printErr.Error()
	}
	code := cmp.Or(exitCodes[result.Status], exitInternal)
	return exitCode(complain(int(code), fmt.Errorf("%s: %s\n%s", result.Status, strings.TrimSpace(why), terminal.HowToResume(options, result))))
}

// watchRun prints a run as it goes, and cancels it once printing fails.
func watchRun(ctx context.Context, options gg.RunOptions, asJSON bool) (result *gg.RunResult, printErr, err error) {
	show := terminal.PrintEncoded
	var display *terminal.Run
	if !asJSON {
		display = terminal.NewScreen(os.Stdout).Watch(options.Runs)
		defer display.Close()
		show, options.OnProgress = display.Line, display.Progress
	}
	options.Approve = terminal.Approver(display)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	options.OnEvent = func(line []byte) {
		if printErr != nil {
			return
		}
		if printErr = show(line); printErr != nil {
			cancel()
		}
	}
	result, err = gg.Run(ctx, options)
	return result, printErr, err
}
