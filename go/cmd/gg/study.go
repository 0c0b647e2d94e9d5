package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"example.com/gg/gg"
	"example.com/gg/internal/study"
	"example.com/gg/internal/study/tempdir"
	"example.com/gg/internal/study/temporal"
	"example.com/gg/internal/ui/display"
	"example.com/gg/internal/ui/terminal"
)

// studyFlags are those of gg study.
type studyFlags struct {
	study.Options
	format   reportFormat
	maxCost  float64
	dryRun   bool
	temporal temporal.Server
}

func studyCommand() *cobra.Command {
	var f studyFlags
	command := &cobra.Command{
		Use:   "study FILE",
		Short: "Compare languages and models on a set of tasks",
		Long: "Run a study's tasks × languages × models × repeats, and report how often each passed.\n" +
			"The same command again goes on where it stopped, and repeats no finished trial.",
		Args: arguments(1, 1, "one study file, or else import, report or verify"),
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("out") && f.Dir == "" {
				return usagef("--out is blank: name a folder, or leave the flag out")
			}
			if command.Flags().Changed("workers") && (f.Workers < 1 || f.Workers > study.MaxWorkers) {
				return usagef("--workers must be from 1 to %d, not %d", study.MaxWorkers, f.Workers)
			}
			if command.Flags().Changed("max-cost") && (!(f.maxCost > 0) || math.IsInf(f.maxCost, 0)) {
				return usagef("--max-cost must be an amount above 0, not %g", f.maxCost)
			}
			if err := errors.Join(f.format.check(), checkTemporalFlags(command.Flags(), f.temporal)); err != nil {
				return err
			}
			return runStudy(command.Context(), args[0], f)
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.Dir, "out", "", "the `DIR` that keeps the results (default: gg/studies/NAME in the XDG state directory)")
	flags.IntVar(&f.Workers, "workers", 0, fmt.Sprintf("run `N` trials at once (default %d, or %d with --temporal)", study.DefaultWorkers, study.DefaultRemoteWorkers))
	flags.Float64Var(&f.maxCost, "max-cost", 0, "stop once the study has cost this `AMOUNT`, in place of the file's maxCost")
	flags.BoolVar(&f.RetryFaults, "retry-faults", false, "run again the trials that ended in a fault")
	flags.BoolVar(&f.dryRun, "dry-run", false, "check the study and list its trials, but run none")
	addTemporalFlags(flags, &f.temporal, "run the trials on gg workers, through the Temporal server at `HOST:PORT`")
	f.format.addFlags(flags)
	command.AddCommand(studyReportCommand(), studyImportCommand(), studyVerifyCommand())
	return command
}

// arguments is cobra.RangeArgs, with an error that says what the command takes.
func arguments(least, most int, wanted string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s takes %s, and was given %s", command.CommandPath(), wanted, display.Count(len(args), "argument"))
		}
		return nil
	}
}

func runStudy(ctx context.Context, path string, f studyFlags) error {
	plan, err := unlessInterrupted(ctx, func() (*study.Plan, error) { return study.Load(ctx, path, f.maxCost) })
	if err == nil && f.Dir == "" {
		f.Dir, err = study.DefaultDir(plan.Manifest.Name)
	}
	if err != nil {
		return &gg.UsageError{Err: err}
	}
	if f.dryRun {
		return listTrials(plan, f)
	}
	temp, err := tempdir.Enter()
	if err != nil {
		return &gg.UsageError{Err: err}
	}
	defer temp.Close()
	screen := terminal.NewScreen(os.Stderr).WatchStudy(plan.Manifest.MaxCost)
	if f.temporal.Address != "" {
		runner, err := temporal.NewRunner(ctx, f.temporal, screen.Notice)
		if err != nil {
			return &gg.UsageError{Err: err}
		}
		defer runner.Close()
		f.Runner = runner
	}
	f.Watch = showProgress(screen, plan, f.Dir)
	outcome, err := plan.Run(ctx, f.Options)
	if screen.Close(); err != nil {
		return err
	}
	if ctx.Err() == nil || outcome.Left == 0 {
		screen.Notice("")
		err = f.format.print(outcome.Report)
	}
	if code := explainOutcome(ctx, outcome, plan.Manifest.MaxCost); code != exitOK {
		return exitCode(code)
	}
	return err
}

func showProgress(screen *terminal.Study, plan *study.Plan, dir string) func(study.Progress) {
	begun := false
	return func(p study.Progress) {
		if !begun {
			screen.Notice(describePlan(plan, p.Finished()))
			screen.Notice("Results are kept in " + dir)
			begun = true
		}
		screen.Update(p)
	}
}

func describePlan(plan *study.Plan, finished int) string {
	m := plan.Manifest
	text := fmt.Sprintf("%s: %s × %s × %s × %s = %s", m.Name, display.Count(len(m.Tasks), "task"), display.Count(len(m.Languages), "language"),
		display.Count(len(m.Models), "model"), display.Count(m.Repeats, "repeat"), display.Count(m.Planned(), "trial"))
	if finished > 0 {
		text += fmt.Sprintf(", %d already finished", finished)
	}
	return text
}

// explainOutcome says why a study is not whole and how to go on, and returns the exit code.
func explainOutcome(ctx context.Context, o *study.Outcome, maxCost float64) int {
	for _, label := range slices.Sorted(maps.Keys(o.Halted)) {
		warn([]string{fmt.Sprintf("no more trials of %s were started, as %s", label, o.Halted[label])})
	}
	if o.Faulted > 0 {
		warn([]string{display.Count(o.Faulted, "trial") + " ended in a fault, which is in no pass rate: --retry-faults runs those again"})
	}
	left := display.Count(o.Left, "trial") + " still to run"
	if o.CutOff > 0 {
		left += fmt.Sprintf(" (%d cut off, with no verdict)", o.CutOff)
	}
	switch {
	case o.Left > 0 && ctx.Err() != nil:
		return complain(exitFailed, fmt.Errorf("interrupted, with %s\nThe same command goes on from here", left))
	case o.AtCeiling:
		return complain(exitCeiling, fmt.Errorf("the study has %s, and its ceiling is %g: it stopped with %s\nTo go on, pass a higher --max-cost",
			display.Cost(&o.Spent), maxCost, left))
	case o.Left > 0:
		return complain(exitFailed, fmt.Errorf("the study stopped with %s\nMend the cause, and run the same command with --retry-faults", left))
	case o.Faulted == o.Planned:
		return complain(exitFailed, errors.New("every trial ended in a fault"))
	}
	return exitOK
}
