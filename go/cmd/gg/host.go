package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"syscall"

	"github.com/spf13/pflag"
	"golang.org/x/sys/unix"

	"example.com/gg/gg"
	"example.com/gg/internal/ui/stdio"
	"example.com/gg/internal/ui/terminal"
)

// serveHost is gg exec --stdio. It stops every program once nobody reads its output, as when the host has been killed.
func serveHost(signalled context.Context) error {
	ctx, stop := context.WithCancelCause(signalled)
	defer stop(nil)
	go func() {
		// With no event asked for, only the other end's closing ends the wait.
		output := []unix.PollFd{{Fd: int32(unix.Stdout)}}
		_, err := unix.Poll(output, -1)
		for err == unix.EINTR {
			_, err = unix.Poll(output, -1)
		}
		if err == nil {
			stop(syscall.EPIPE)
		}
	}()
	err := stdio.Serve(ctx, hostOptions, os.Stdin, terminal.PrintJSON)
	if signalled.Err() != nil {
		return exitCode(exitFailed) // a host ends gg that way, and shares its standard error
	}
	return err
}

// hostOptions are those of gg's own command line, with more flags after it.
func hostOptions(more []string) (gg.Options, error) {
	var given execFlags
	flags := pflag.NewFlagSet("exec", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	given.declare(flags)
	err := flags.Parse(os.Args[1:])
	if err == nil && len(more) > 0 {
		if err = flags.Parse(more); err == nil && flags.NArg() > 0 {
			err = fmt.Errorf("%q is not a flag", flags.Arg(0))
		}
	}
	given.options.Defaults = "" // a host program gets what it asks for, whoever runs it
	return given.options, err
}
