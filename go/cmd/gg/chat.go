package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/ui/acpserver"
	"example.com/gg/internal/ui/chat"
	"example.com/gg/internal/ui/terminal"
)

func chatCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "chat [TASK...]",
		Short: "Work with an agent at the terminal, one task after another",
		Long:  "Work with an agent at the terminal, one task after another. gg alone does the same.\nType /help there for its commands and keys.",
	}
	chatIn(command, func() error {
		return usagef("gg chat needs a terminal: in a script, use gg run and then gg run --continue")
	})
	return command
}

// chatIn makes a command hold a conversation if it is on a terminal, and else call otherwise.
func chatIn(command *cobra.Command, otherwise func() error) {
	var f agentFlags
	f.add(command.Flags())
	f.addStart(command.Flags())
	command.RunE = func(command *cobra.Command, words []string) error {
		if !terminal.Interactive() {
			return otherwise()
		}
		if err := f.start(command.Flags()); err != nil {
			return err
		}
		return converse(command.Context(), f, strings.TrimSpace(strings.Join(words, " ")))
	}
}

func converse(ctx context.Context, f agentFlags, first string) error {
	id, err := chat.Run(ctx, f.RunOptions, first)
	if id != "" {
		again := "gg chat --resume " + shell.Word(id)
		if f.Runs != "" {
			again += " --runs " + shell.Word(f.Runs)
		}
		fmt.Println("To go on:", terminal.Printable(again))
	}
	return err
}

func acpCommand() *cobra.Command {
	var f agentFlags
	command := &cobra.Command{
		Use:   "acp",
		Short: "Serve conversations to an editor, over the Agent Client Protocol",
		Long:  "Serve conversations to an editor, over the Agent Client Protocol on standard input and output.\nEach works in the folder that the editor has open.",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if err := f.check(command.Flags()); err != nil {
				return err
			}
			if f.Runs, err = runsFolder(f.Runs); err != nil {
				return usagef("%w", err)
			}
			return acpserver.Serve(command.Context(), f.RunOptions, os.Stdin, os.Stdout)
		},
	}
	f.add(command.Flags())
	return command
}
