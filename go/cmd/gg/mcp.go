package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"math"
	"net"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/gg/internal/base/loopback"
	"example.com/gg/internal/ui/mcpserver"
	"example.com/gg/internal/ui/terminal"
)

const (
	tokenVariable = "GG_MCP_TOKEN"
	shortestToken = 16
)

func mcpCommand() *cobra.Command {
	var options mcpserver.Options
	var address string
	budget := size(mcpserver.DefaultBudget)
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve run_program, search_docs and read_docs to an MCP client",
		Long: "Serve run_program, search_docs and read_docs to an MCP client, on standard input and output.\n" +
			"With --http it listens on loopback, and needs the token in " + tokenVariable + " or one that it makes and prints.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if budget < mcpserver.MinBudget {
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

// checkChosenWorkspace refuses the folders that a desktop client starts its servers in, unless the user named one.
func checkChosenWorkspace(named string) error {
	here, err := os.Stat(".")
	if named != "" || err != nil {
		return nil
	}
	for _, wide := range []string{"/", os.Getenv("HOME")} {
		if info, err := os.Stat(wide); err == nil && os.SameFile(here, info) {
			return usagef("gg was started in %s, all of which programs could then change: name a folder with --workspace", wide)
		}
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
	address, err := loopback.Address(address)
	if err != nil {
		return usagef("--http: %w", err)
	}
	token, given := os.LookupEnv(tokenVariable)
	if token = strings.TrimSpace(token); !given {
		token = rand.Text()
	} else if len(token) < shortestToken || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return usagef("%s must be at least %d printable ASCII characters, with no space", tokenVariable, shortestToken)
	}
	// No child of gg's is to inherit it.
	if err := os.Unsetenv(tokenVariable); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return usagef("--http: %w", err)
	}
	defer listener.Close()
	if asker := terminal.NewAsker(); asker != nil {
		options.Approve = asker.Approve
	}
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
