package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/gg/gg"
	"example.com/gg/internal/base/loopback"
	"example.com/gg/internal/ui/console"
)

func consoleCommand() *cobra.Command {
	var options console.Options
	var address string
	command := &cobra.Command{
		Use:   "console",
		Short: "Serve the reference, a playground, a profile editor, runs and studies to your browser",
		Long: "Serve the reference, a playground, a profile editor, runs and studies to your browser.\n" +
			"It listens on loopback, and prints an address that holds its token. The sandbox's flags apply to the playground.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := checkChosenWorkspace(options.Workspace); err != nil {
				return err
			}
			server, err := console.New(options)
			if err != nil {
				return &gg.UsageError{Err: err}
			}
			listener, err := loopback.Listen(address)
			if err != nil {
				return usagef("--listen: %w", err)
			}
			defer listener.Close()
			warn(server.Warnings())
			if _, err := fmt.Println(server.Address(listener)); err != nil {
				return err
			}
			return server.Serve(command.Context(), listener)
		},
	}
	flags := command.Flags()
	flags.StringVar(&address, "listen", "0", "the loopback `[HOST:]PORT` to serve on; 0 picks a free port")
	flags.StringVar(&options.Runs, "runs", "", "the `DIR` that keeps records (default: gg/runs in the XDG state directory)")
	flags.StringVar(&options.Studies, "studies", "", "the `DIR` that keeps studies, or one study's own (default: gg/studies in the XDG state directory)")
	addLanguageFlag(flags, &options.Language)
	addSandboxFlags(flags, &options.Options)
	return command
}
