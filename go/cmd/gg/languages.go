package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"example.com/gg/gg"
	"example.com/gg/internal/ui/terminal"
)

func languagesCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "languages",
		Short: "List the languages",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if asJSON {
				return terminal.PrintJSON(gg.Languages())
			}
			table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "ID\tNAME\tCHECKER\tEXTENSIONS")
			for _, l := range gg.Languages() {
				last := strings.Join(l.Extensions, " ")
				if l.Missing != "" {
					last += " (not installed: it comes with " + l.Missing + ")"
				}
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", l.ID, l.Name, cmp.Or(l.Checker, "-"), last)
			}
			return table.Flush()
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	return command
}

func languageIDs() string {
	var ids []string
	for _, l := range gg.Languages() {
		ids = append(ids, l.ID)
	}
	return strings.Join(ids, ", ")
}
