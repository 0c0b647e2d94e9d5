package main

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"example.com/gg/internal/config"
	"example.com/gg/internal/provider"
	"example.com/gg/internal/study/temporal"
	"example.com/gg/internal/ui/terminal"
)

func workerCommand() *cobra.Command {
	options := temporal.WorkerOptions{Log: func(line string) {
		fmt.Fprintln(os.Stderr, time.Now().Format(time.TimeOnly), terminal.Printable(line))
	}}
	var baseURLs []string
	command := &cobra.Command{
		Use:   "worker --temporal HOST:PORT",
		Short: "Run the trials that gg study --temporal hands out",
		Long: "Run the trials that gg study --temporal hands out, until interrupted.\n" +
			"Keys come from this process's environment, and go only to servers that it or these flags name.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if options.Address = cmp.Or(options.Address, os.Getenv(temporal.AddressVariable)); options.Address == "" {
				return usagef("name Temporal's server with --temporal HOST:PORT, or in %s", temporal.AddressVariable)
			}
			if options.Parallel < 1 || options.Parallel > 1000 {
				return usagef("--parallel must be from 1 to 1000")
			}
			for _, text := range baseURLs {
				destination, err := provider.ParseDestination(text)
				if err != nil {
					return usagef("--allow-base-url: %w", err)
				}
				options.Destinations = append(options.Destinations, destination)
			}
			here, err := os.Getwd()
			if err != nil {
				return err
			}
			options.Confinement.AllowPaths = config.Anchor(options.Confinement.AllowPaths, here)
			worker, err := temporal.NewWorker(command.Context(), options)
			if err != nil {
				return usagef("%w", err)
			}
			if err = cmp.Or(worker.Serve(command.Context()), worker.Close()); err != nil {
				return exitCode(complain(exitFailed, err))
			}
			return nil
		},
	}
	flags := command.Flags()
	addTemporalFlags(flags, &options.Server, "the `HOST:PORT` of Temporal's server (default: $"+temporal.AddressVariable+")")
	flags.StringVar(&options.Name, "name", "", "the worker's `NAME` in notices and on the server (default PID@HOST)")
	flags.IntVar(&options.Parallel, "parallel", runtime.GOMAXPROCS(0), "run `N` trials at once")
	flags.StringArrayVar(&options.Confinement.AllowPaths, "allow-path", nil, "let shell commands read a `PATH:ro`")
	flags.BoolVar(&options.Confinement.AllowNetwork, "allow-network", false, "let shell commands use the network")
	flags.StringArrayVar(&baseURLs, "allow-base-url", nil, "let a study's baseUrl have a provider's key, as `PROVIDER=URL`, or a variable's value, as VARIABLE=URL")
	return command
}
