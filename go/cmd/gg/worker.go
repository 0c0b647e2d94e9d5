package main

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/gg/internal/study/temporal"
	"example.com/gg/internal/ui/terminal"
)

func workerCommand() *cobra.Command {
	options := temporal.WorkerOptions{Log: func(line string) {
		fmt.Fprintln(os.Stderr, time.Now().Format(time.TimeOnly), terminal.Printable(line))
	}}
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
	flags.StringSliceVar(&options.Confinement.AllowHosts, "allow-host", nil, "let shell commands reach the host of this `NAME`")
	flags.BoolVar(&options.Confinement.AllowNetwork, "allow-network", false, "let shell commands use the network")
	flags.StringArrayVar(&options.BaseURLs, "allow-base-url", nil, "let a study's baseUrl have a provider's key, as `PROVIDER=URL`, or a variable's value, as VARIABLE=URL")
	return command
}

// addTemporalFlags declares the flags on which a study and its workers must agree.
func addTemporalFlags(flags *pflag.FlagSet, server *temporal.Server, usage string) {
	flags.StringVar(&server.Address, "temporal", "", usage)
	flags.StringVar(&server.Namespace, "namespace", "", "Temporal's `NAMESPACE` (default: $TEMPORAL_NAMESPACE, or default)")
	flags.StringVar(&server.TaskQueue, "task-queue", "", "the `NAME` of Temporal's task queue (default "+temporal.DefaultTaskQueue+")")
}

// checkTemporalFlags keeps a study that was meant for workers from running on this machine.
func checkTemporalFlags(flags *pflag.FlagSet, server temporal.Server) error {
	for _, name := range []string{"temporal", "namespace", "task-queue"} {
		if flags.Changed(name) && server.Address == "" {
			return usagef("--%s needs the address of Temporal's server: pass --temporal HOST:PORT", name)
		}
	}
	return nil
}
