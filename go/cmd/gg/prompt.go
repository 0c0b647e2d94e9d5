package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/gg/gg"
	"example.com/gg/internal/ui/terminal"
)

const replyUsage = "the `MODE` of a reply: a program by tool or text, or calls of plain tools (default tool)"

func promptCommand() *cobra.Command {
	options := gg.PromptOptions{OnWarning: func(warning string) { warn([]string{warning}) }}
	var asJSON bool
	command := &cobra.Command{
		Use:   "prompt",
		Short: "Print the system prompt that a run with the same flags sends",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			type answer struct {
				Prompt string         `json:"prompt"`
				Schema int            `json:"schema"`
				Tools  []gg.PlainTool `json:"tools,omitempty"`
			}
			found, err := unlessInterrupted(command.Context(), func() (answer, error) {
				text, tools, err := gg.PromptTools(options)
				return answer{text, 1, tools}, err
			})
			if err != nil {
				return err
			}
			if asJSON {
				return terminal.PrintJSON(found)
			}
			_, err = fmt.Println(terminal.Printable(found.Prompt))
			return err
		},
	}
	flags := command.Flags()
	addLanguageFlag(flags, &options.Language)
	addSandboxFlags(flags, &options.Options)
	flags.StringVar(&options.Reply, "reply", "", replyUsage)
	flags.BoolVar(&asJSON, "json", false, "print a JSON object that holds the prompt, and any plain tools")
	return command
}
