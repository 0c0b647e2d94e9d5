package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/gg/gg"
	"example.com/gg/internal/ui/terminal"
)

func docsCommand() *cobra.Command {
	var source docsSource
	var asJSON bool
	catalogue := &cobra.Command{
		Use:   "catalogue",
		Short: "Print a language's whole SDK reference as JSON",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			data, err := gg.Catalogue(cmp.Or(source.Language, gg.Languages()[0].ID))
			if err != nil {
				return err
			}
			_, err = os.Stdout.Write(data)
			return err
		},
	}
	command := group("docs", "Read a language's SDK reference", docsSearchCommand(&source, &asJSON), docsShowCommand(&source, &asJSON), catalogue)
	addLanguageFlag(command.PersistentFlags(), &source.Language)
	command.PersistentFlags().BoolVar(&asJSON, "json", false, "print JSON, as the catalogue always does")
	return command
}

// docsSource is what to read: a language's SDK, and the tools of any MCP servers.
type docsSource struct{ gg.Options }

// inSandbox starts the servers for the length of one question.
func inSandbox[Q, A any](ctx context.Context, s docsSource, ask func(*gg.Sandbox, context.Context, Q) (A, error), question Q) (none A, _ error) {
	s.Allow = []string{"shell", "compaction"}
	sandbox, err := gg.NewSandboxContext(ctx, s.Options)
	if err != nil {
		return none, err
	}
	defer sandbox.Close()
	warn(sandbox.Warnings())
	return ask(sandbox, ctx, question)
}

func (s docsSource) search(ctx context.Context, query gg.DocsQuery) (gg.DocsPage, error) {
	if query.Language = s.Language; s.MCPConfig == "" {
		return gg.SearchDocs(query)
	}
	return inSandbox(ctx, s, (*gg.Sandbox).SearchDocs, query)
}

func (s docsSource) show(ctx context.Context, name string) ([]gg.Documentation, error) {
	if s.MCPConfig == "" {
		return gg.ShowDocs(s.Language, name)
	}
	return inSandbox(ctx, s, (*gg.Sandbox).ShowDocs, name)
}

func docsSearchCommand(source *docsSource, asJSON *bool) *cobra.Command {
	var query gg.DocsQuery
	command := &cobra.Command{
		Use:   "search [QUERY]",
		Short: "Find modules, functions and types, as a model does",
		Args:  cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, words []string) error {
			if query.Limit == 0 {
				return usagef("--limit must be at least 1")
			}
			query.Text = strings.Join(words, " ")
			page, err := source.search(command.Context(), query)
			if err != nil {
				return err
			}
			if *asJSON {
				return terminal.PrintJSON(page)
			}
			_, err = fmt.Println(terminal.Printable(page.Text))
			return err
		},
	}
	flags := command.Flags()
	addMCPConfigFlag(flags, &source.MCPConfig)
	flags.StringSliceVar(&query.Modules, "module", nil, "keep what is in the module with this `ID` or path; repeat it for more")
	flags.StringVar(&query.Type, "type", "", "keep the type with this `NAME` and the functions that use it")
	flags.StringVar(&query.Kind, "kind", "", "keep one `KIND`: module, function or type")
	flags.Uint32Var(&query.Offset, "offset", 0, "skip `N` hits")
	flags.Uint32Var(&query.Limit, "limit", gg.DefaultDocsLimit, "show `N` hits")
	return command
}

func docsShowCommand(source *docsSource, asJSON *bool) *cobra.Command {
	command := &cobra.Command{
		Use:   "show KEY",
		Short: "Print the documentation of a module, a function or a type, as a model reads it",
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			entries, err := source.show(command.Context(), args[0])
			if err != nil {
				return err
			}
			if *asJSON {
				return terminal.PrintJSON(entries)
			}
			return terminal.NewScreen(os.Stdout).Entries(entries)
		},
	}
	addMCPConfigFlag(command.Flags(), &source.MCPConfig)
	return command
}
