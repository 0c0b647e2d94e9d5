package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/gg/gg"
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
					ids = append(ids, language.ID)
				}
			}
			show := newScreen(os.Stdout).check
			if asJSON {
				show = func(check gg.Check) error { return printJSON(check) }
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

func (s *screen) check(check gg.Check) error {
	verdict, details := s.good.Render("ok    "), ""
	if !check.OK {
		verdict = s.bad.Render("failed")
		details = "    " + strings.ReplaceAll(strings.TrimSpace(printable(check.Error)), "\n", "\n    ") + "\n"
	}
	_, err := fmt.Fprintf(s.out, "%-12s %s %7.1f ms\n%s", check.Language, verdict, check.PrepareMs, details)
	return err
}
