package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/gg/gg"
	"example.com/gg/internal/terminal"
)

func promptCommand() *cobra.Command {
	var options gg.PromptOptions
	var asJSON bool
	command := &cobra.Command{
		Use:   "prompt",
		Short: "Print the system prompt that a run with the same flags sends",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			text, err := unlessInterrupted(command.Context(), func() (string, error) { return gg.Prompt(options) })
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(map[string]any{"schema": 1, "prompt": text})
			}
			_, err = fmt.Println(terminal.Printable(text))
			return err
		},
	}
	flags := command.Flags()
	addLanguageFlag(flags, &options.Language)
	addSandboxFlags(flags, &options.Options)
	flags.StringVar(&options.Reply, "reply", "", "the `MODE` in which the model hands in a program: tool or text (default tool)")
	flags.BoolVar(&asJSON, "json", false, "print a JSON object that holds the prompt")
	return command
}
