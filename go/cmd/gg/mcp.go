package main

import (
	"context"
	"fmt"
	"math"
	"os"

	"github.com/spf13/cobra"

	"example.com/gg/gg"
	"example.com/gg/internal/base/loopback"
	"example.com/gg/internal/config"
	"example.com/gg/internal/outside/mcpclient"
	"example.com/gg/internal/ui/mcpserver"
	"example.com/gg/internal/ui/present"
	"example.com/gg/internal/ui/terminal"
)

func mcpCommand() *cobra.Command {
	var options mcpserver.Options
	var address string
	budget := size(present.DefaultBudget)
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve run_program, search_docs and read_docs to an MCP client",
		Long: "Serve run_program, search_docs and read_docs to an MCP client, on standard input and output.\n" +
			"With --http it listens on loopback, and needs the token in " + mcpserver.TokenVariable + " or one that it makes and prints.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if budget < present.MinBudget {
				return usagef("--budget must be at least 1KiB")
			}
			options.Budget = int(min(budget, math.MaxInt32))
			if err := checkChosenWorkspace(options.Workspace); err != nil {
				return err
			}
			if command.Flags().Changed("http") {
				return serveHTTP(command.Context(), options, address)
			}
			return serveMCPStdio(command.Context(), options)
		},
	}
	addLanguageFlag(command.Flags(), &options.Language)
	addSandboxFlags(command.Flags(), &options.Options)
	command.Flags().StringVar(&address, "http", "", "serve streamable HTTP on this loopback `[HOST:]PORT`; 0 picks a free port")
	command.Flags().Var(&budget, "budget", "the most text in one result (default 32KiB)")
	command.AddCommand(mcpLoginCommand(), mcpLogoutCommand())
	return command
}

// checkChosenWorkspace refuses the folders that a new shell or a desktop client starts in, unless the user named one.
func checkChosenWorkspace(named string) error {
	if wide := config.TooWide("."); named == "" && wide != "" {
		return usagef("gg was started in %s, all of which it could then change: name a folder with --workspace", wide)
	}
	return nil
}

func serveMCPStdio(ctx context.Context, options mcpserver.Options) error {
	if len(options.Ask) > 0 {
		return usagef("--ask needs a terminal of gg's own, which a client's child does not have: use --http")
	}
	server, err := mcpserver.New(ctx, options)
	if err != nil {
		return err
	}
	defer server.Close()
	warn(server.Warnings())
	if err := server.ServeStdio(os.Stdin, os.Stdout); err != nil {
		return exitCode(complain(exitFailed, fmt.Errorf("the connection to the client broke: %w", err)))
	}
	return nil
}

func serveHTTP(ctx context.Context, options mcpserver.Options, address string) error {
	token, given, err := mcpserver.Token()
	if err != nil {
		return &gg.UsageError{Err: err}
	}
	listener, err := loopback.Listen(address)
	if err != nil {
		return usagef("--http: %w", err)
	}
	defer listener.Close()
	options.Approve = terminal.Approver(nil)
	server, err := mcpserver.New(ctx, options)
	if err != nil {
		return err
	}
	defer server.Close()
	warn(server.Warnings())
	fmt.Fprintf(os.Stderr, "gg: serving MCP at http://%s%s\n", listener.Addr(), mcpserver.Path)
	if !given {
		fmt.Fprintf(os.Stderr, "gg: send the header Authorization: Bearer %s\n", token)
	}
	return server.ServeStreamable(listener, token)
}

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
