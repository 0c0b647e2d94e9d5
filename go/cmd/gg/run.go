package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/gg/gg"
	"example.com/gg/internal/config"
	"example.com/gg/internal/text/textfile"
	"example.com/gg/internal/ui/runlist"
	"example.com/gg/internal/ui/terminal"
)

const runsUsage = "the `DIR` that keeps records (default: gg/runs in the XDG state directory)"

var exitCodes = map[gg.Status]exitCode{
	gg.ModelError: exitFailed, gg.AuthError: exitFailed, gg.Canceled: exitFailed, gg.GaveUp: exitFailed, gg.Replied: exitFailed,
	gg.Exhausted: exitCeiling, gg.TimedOut: exitCeiling, gg.LimitExceeded: exitCeiling,
}

// agentFlags are those of the commands that run an agent.
type agentFlags struct {
	gg.RunOptions
	latest bool
}

func (f *agentFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.Model, "model", "", "the model's `PROVIDER/NAME`, where the provider is openai or anthropic; or replay/FILE")
	flags.StringVar(&f.BaseURL, "base-url", "", "the `URL` of a server to call in place of the provider's own")
	flags.StringVar(&f.APIKeyEnv, "api-key-env", "", "the `NAME` of the variable that holds the server's key; --base-url gets no other")
	flags.StringToStringVar(&f.HeaderEnv, "header-env", nil, "send one more header, as `HEADER=VARIABLE`")
	flags.StringVar(&f.Reply, "reply", "", replyUsage)
	flags.IntVar(&f.MaxTurns, "max-turns", 0, fmt.Sprintf("stop an agent after `N` turns on one task (default %d)", gg.DefaultMaxTurns))
	flags.StringVar(&f.Runs, "runs", "", runsUsage)
	addLanguageFlag(flags, &f.Language)
	addSandboxFlags(flags, &f.Options)
}

// addStart declares those that say where one run starts from.
func (f *agentFlags) addStart(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.Files, "file", nil, "show the agent the workspace's file at `PATH` from the start; repeat it for more")
	flags.StringVar(&f.Resume, "resume", "", "go on with the run that has this `ID`")
	flags.BoolVarP(&f.latest, "continue", "c", false, "go on with the workspace's latest run")
}

func (f *agentFlags) check(flags *pflag.FlagSet) error {
	if flags.Changed("max-turns") && f.MaxTurns < 1 {
		return usagef("--max-turns must be at least 1, not %d", f.MaxTurns)
	}
	return nil
}

// start checks the flags, and finds the run that --continue means.
func (f *agentFlags) start(flags *pflag.FlagSet) error {
	switch err := f.check(flags); {
	case err != nil:
		return err
	case flags.Changed("resume") && f.latest:
		return usagef("pass --resume or --continue, not both")
	case flags.Changed("resume") && f.Resume == "":
		return usagef("--resume is blank: give a run's id, which gg runs lists")
	case f.Resume != "":
		return nil
	case !f.latest:
		return checkChosenWorkspace(f.Workspace)
	}
	runs, runsErr := runsFolder(f.Runs)
	workspace, err := config.Workspace(f.Workspace)
	if err := errors.Join(runsErr, err); err != nil {
		return &gg.UsageError{Err: err}
	}
	if f.Resume = runlist.Latest(runs, workspace); f.Resume == "" {
		return usagef("there is nothing to continue: %s holds no run of the workspace %s", runs, workspace)
	}
	f.Workspace = workspace
	return nil
}

func runCommand() *cobra.Command {
	var f agentFlags
	var asJSON bool
	command := &cobra.Command{
		Use:   "run TASK... | - | --resume ID [TASK...] | --continue [TASK...]",
		Short: "Give a task to an agent that answers in programs",
		Long: "Give a task to an agent that answers in programs.\n" +
			"Several words are one task, and - reads it from standard input. The agent may run commands unless you pass --deny shell.\n" +
			"With --resume or --continue, a task is a follow-up in that run's conversation.",
		RunE: func(command *cobra.Command, words []string) (err error) {
			if err := f.start(command.Flags()); err != nil {
				return err
			}
			if f.Task, err = readTask(command.Context(), words); err != nil {
				return &gg.UsageError{Err: err}
			}
			return runAgent(command.Context(), f.RunOptions, asJSON)
		},
	}
	f.add(command.Flags())
	f.addStart(command.Flags())
	command.Flags().BoolVar(&asJSON, "json", false, "print the lines of the run's record")
	return command
}

// readTask returns "" only if there are no words, which leaves the task to a record.
func readTask(ctx context.Context, words []string) (task string, err error) {
	if task = strings.Join(words, " "); task == "-" {
		task, err = unlessInterrupted(ctx, func() (string, error) { return textfile.ReadFrom(os.Stdin, "standard input", gg.MaxMessage) })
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
	why := cmp.Or(result.Error, result.Summary)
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
