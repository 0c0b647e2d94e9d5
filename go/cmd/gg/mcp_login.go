package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.com/gg/internal/outside/mcpclient"
	"example.com/gg/internal/ui/terminal"
)

func mcpLoginCommand() *cobra.Command {
	return accountCommand("login", "Log in to an MCP server that uses OAuth, and keep the tokens", func(command *cobra.Command, file, server string) error {
		err := mcpclient.Login(command.Context(), file, server, func(address string) {
			fmt.Fprintf(os.Stderr, "gg: to log in, open this address in a browser:\n%s\n", terminal.Printable(address))
		})
		if err == nil {
			fmt.Fprintf(os.Stderr, "gg: logged in to %q\n", server)
		}
		return err
	})
}

func mcpLogoutCommand() *cobra.Command {
	return accountCommand("logout", "Forget the tokens for an MCP server", func(command *cobra.Command, file, server string) error {
		had, err := mcpclient.Logout(command.Context(), file, server)
		if err == nil && !had {
			fmt.Fprintf(os.Stderr, "gg: there was no login for %q\n", server)
		}
		return err
	})
}

// accountCommand is a command that acts on one server of a file.
func accountCommand(name, summary string, act func(command *cobra.Command, file, server string) error) *cobra.Command {
	var file string
	command := &cobra.Command{
		Use: name + " SERVER --mcp-config FILE", Short: summary,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 || file == "" {
				return usagef("name one server and its file: gg mcp %s SERVER --mcp-config FILE", name)
			}
			err := act(command, file, args[0])
			if err != nil && command.Context().Err() == nil {
				return exitCode(complain(exitFailed, err))
			}
			return err
		},
	}
	command.Flags().StringVar(&file, "mcp-config", "", "the mcpServers `FILE` that names the server")
	return command
}
