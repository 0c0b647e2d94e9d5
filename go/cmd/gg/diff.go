package main

import (
	"bytes"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.com/gg/internal/ui/terminal"
)

func diffCommand() *cobra.Command {
	var choice runChoice
	var turn int
	command := &cobra.Command{
		Use:   "diff [RUN]",
		Short: "Print what a run changed, as a patch",
		Long:  "Print what a run changed, as a patch that git apply takes. RUN is by default the workspace's latest.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("turn") && turn < 1 {
				return usagef("--turn must be at least 1, not %d", turn)
			}
			history, err := choice.open(args, turn)
			if err != nil {
				return err
			}
			defer history.Close()
			var patch bytes.Buffer
			omitted, err := history.Diff(&patch, turn)
			if err != nil {
				return err
			}
			_, err = os.Stdout.Write(terminal.NewScreen(os.Stdout).Verbatim(patch.Bytes()))
			for _, o := range omitted {
				warn([]string{fmt.Sprintf("%q is not in the patch: %s", o.Path, o.Why)})
			}
			return err
		},
	}
	command.Flags().IntVar(&turn, "turn", 0, "print only what turn `N` changed")
	choice.addFlags(command.Flags())
	return command
}
