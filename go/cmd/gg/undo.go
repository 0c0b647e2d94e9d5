package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/ui/terminal"
	"example.com/gg/internal/workspace/checkpoint"
)

func undoCommand() *cobra.Command {
	choice := runChoice{writes: true}
	var to int
	command := &cobra.Command{
		Use:   "undo [RUN]",
		Short: "Put back what a run changed",
		Long: "Put back what a run changed. RUN is by default the workspace's latest.\n" +
			"A file that you have changed since is named and left, and gg then exits with 1.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if to < 0 {
				return usagef("--to must be at least 0, not %d", to)
			}
			if err := checkChosenWorkspace(choice.workspace); err != nil {
				return err
			}
			history, err := choice.open(args, to)
			if err != nil {
				return err
			}
			defer history.Close()
			undone, err := history.Undo(to)
			if errors.Is(err, checkpoint.ErrLive) {
				return usagef("the run %s cannot be undone: %w", choice.id, err)
			} else if err != nil {
				return err
			}
			if len(undone.Files) > 0 {
				again := fmt.Sprintf("gg undo %s --to %d", shell.Word(choice.id), undone.From)
				if command.Flags().Changed("runs") {
					again += " --runs " + shell.Word(choice.runs)
				}
				if choice.workspace != "" {
					again += " --workspace " + shell.Word(history.Workspace)
				}
				_, err = fmt.Printf("In %s:\n%sTo undo this:\n  %s\n", terminal.Printable(history.Workspace),
					terminal.NewScreen(os.Stdout).Changes(agent.ChangedFiles(undone.Files)), terminal.Printable(again))
			} else if len(undone.Left) == 0 {
				_, err = fmt.Println("Nothing to put back.")
			}
			if len(undone.Left) == 0 {
				return err
			}
			var left strings.Builder
			for _, o := range undone.Left {
				fmt.Fprintf(&left, "\n  %q: %s", o.Path, o.Why)
			}
			return exitCode(complain(exitFailed, errors.New("these were left as they are:"+left.String())))
		},
	}
	command.Flags().IntVar(&to, "to", 0, "go to the end of this `TURN`, back or forward; 0 is before the run")
	choice.addFlags(command.Flags())
	return command
}
