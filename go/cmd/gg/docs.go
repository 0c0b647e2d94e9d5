package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/gg/gg"
	"example.com/gg/internal/docs"
	"example.com/gg/internal/terminal"
)

func docsCommand() *cobra.Command {
	var languageID string
	var asJSON bool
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
	command := group("docs", "Read a language's SDK reference", docsSearchCommand(&languageID, &asJSON), docsShowCommand(&languageID, &asJSON), catalogue)
	addLanguageFlag(command.PersistentFlags(), &languageID)
	command.PersistentFlags().BoolVar(&asJSON, "json", false, "print JSON, as the catalogue always does")
	return command
}

func docsSearchCommand(languageID *string, asJSON *bool) *cobra.Command {
	var query gg.DocsQuery
	command := &cobra.Command{
		Use:   "search [QUERY]",
		Short: "Find modules, functions and types, as a model does",
		Args:  cobra.ArbitraryArgs,
		RunE: func(_ *cobra.Command, words []string) error {
			if query.Limit == 0 {
				return usagef("--limit must be at least 1")
			}
			query.Language, query.Text = *languageID, strings.Join(words, " ")
			page, err := gg.SearchDocs(query)
			if err != nil {
				return err
			}
			if *asJSON {
				return printJSON(page)
			}
			_, err = fmt.Println(terminal.Printable(page.Text))
			return err
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&query.Modules, "module", nil, "keep what is in the module with this `ID` or path; repeat it for more")
	flags.StringVar(&query.Type, "type", "", "keep the type with this `NAME` and the functions that use it")
	flags.StringVar(&query.Kind, "kind", "", "keep one `KIND`: module, function or type")
	flags.Uint32Var(&query.Offset, "offset", 0, "skip `N` hits")
	flags.Uint32Var(&query.Limit, "limit", docs.DefaultLimit, fmt.Sprintf("show `N` hits, at most %d", docs.MaxLimit))
	return command
}

func docsShowCommand(languageID *string, asJSON *bool) *cobra.Command {
	return &cobra.Command{
		Use:   "show KEY",
		Short: "Print the documentation of a module, a function or a type, as a model reads it",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			entries, err := gg.ShowDocs(*languageID, args[0])
			if err != nil {
				return err
			}
			if *asJSON {
				return printJSON(entries)
			}
			return terminal.NewScreen(os.Stdout).Entries(entries)
		},
	}
}
