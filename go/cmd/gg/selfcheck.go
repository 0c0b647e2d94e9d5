package main

import (
	"os"

	"github.com/spf13/cobra"

	"example.com/gg/gg"
	"example.com/gg/internal/ui/terminal"
)

func selfcheckCommand() *cobra.Command {
	var ids []string
	var asJSON bool
	command := &cobra.Command{
		Use:   "selfcheck",
		Short: "Run the opening program through each language's installed toolchain",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if len(ids) == 0 {
				for _, language := range gg.Languages() {
					if language.Missing == "" {
						ids = append(ids, language.ID)
					}
				}
			}
			show := terminal.NewScreen(os.Stdout).Check
			if asJSON {
				show = func(check gg.Check) error { return terminal.PrintJSON(check) }
			}
			var failed error
			for _, id := range ids {
				check, err := gg.SelfCheck(command.Context(), id)
				if err != nil {
					return err
				}
				if err := show(check); err != nil {
					return err
				}
				if !check.OK {
					failed = exitCode(exitFailed)
				}
			}
			return failed
		},
	}
	command.Flags().StringSliceVarP(&ids, "language", "l", nil, "check only the language with this `ID`; repeat it for more")
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON line for each language")
	return command
}
