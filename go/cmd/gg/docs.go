package main

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"example.com/gg/gg"
)

func docsCommand() *cobra.Command {
	var languageID string
	catalogue := &cobra.Command{
		Use:   "catalogue",
		Short: "Print a language's whole SDK reference as JSON",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			data, err := gg.Catalogue(cmp.Or(languageID, gg.Languages()[0].ID))
			if err != nil {
				return err
			}
			_, err = os.Stdout.Write(data)
			return err
		},
	}
	command := group("docs", "Read a language's SDK reference", catalogue)
	addLanguageFlag(command.PersistentFlags(), &languageID)
	command.PersistentFlags().Bool("json", false, "print JSON, as the catalogue always does")
	return command
}
