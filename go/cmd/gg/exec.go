package main

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/gg/gg"
	"example.com/gg/internal/text/textfile"
	"example.com/gg/internal/ui/terminal"
)

// program is a source and the name that the user gave it by.
type program struct {
	name, source string
}

// execFlags are what the flags of gg exec set.
type execFlags struct {
	options           gg.Options
	asJSON, overStdio bool
}

func (f *execFlags) declare(flags *pflag.FlagSet) {
	addLanguageFlag(flags, &f.options.Language)
	addSandboxFlags(flags, &f.options)
	flags.BoolVar(&f.asJSON, "json", false, "print one JSON line for each program")
	flags.BoolVar(&f.overStdio, "stdio", false, "serve a host program through JSON lines on standard input and output")
}

func execCommand() *cobra.Command {
	var given execFlags
	command := &cobra.Command{
		Use:   "exec FILE... | - | --stdio",
		Short: "Run programs as consecutive turns of one agent",
		Long: "Run programs as consecutive turns of one agent. It needs no model.\n" +
			"The language follows from the files' extension, and - reads one program from standard input.",
		RunE: func(command *cobra.Command, paths []string) error {
			options := given.options
			if given.overStdio {
				if len(paths) > 0 {
					return usagef("--stdio takes its programs from standard input: leave out %s", paths[0])
				}
				return serveHost(command.Context())
			}
			if len(paths) == 0 {
				return usagef("exec needs a program: name a file, or - for standard input")
			}
			programs, err := readPrograms(command.Context(), paths)
			if err != nil {
				return &gg.UsageError{Err: err}
			}
			_, noDefaults := os.Stat(options.Defaults)
			configured := (options.Config != "" || noDefaults == nil) && len(paths) == 1 && paths[0] == "-"
			if options.Language == "" && !configured {
				if options.Language, err = inferLanguage(paths); err != nil {
					return err
				}
			}
			options.Approve = terminal.Approver(nil)
			screen := terminal.NewScreen(os.Stdout)
			show := func(p program, result *gg.Result) error { return screen.Result(p.name, p.source, result) }
			if given.asJSON {
				show = func(_ program, result *gg.Result) error { return terminal.PrintJSON(result) }
			}
			return execute(command.Context(), options, programs, show)
		},
	}
	given.declare(command.Flags())
	return command
}

// readPrograms reads every file before any program runs, so that a bad one leaves the workspace untouched.
func readPrograms(ctx context.Context, paths []string) ([]program, error) {
	return unlessInterrupted(ctx, func() ([]program, error) {
		programs, problems := make([]program, len(paths)), make([]error, len(paths))
		for i, path := range paths {
			programs[i], problems[i] = readProgram(path)
		}
		return programs, errors.Join(problems...)
	})
}

func readProgram(path string) (p program, err error) {
	if path == "-" {
		p.name = "standard input"
		p.source, err = textfile.ReadFrom(os.Stdin, p.name, gg.MaxSource)
	} else {
		p.name = path
		p.source, err = textfile.Read(path, gg.MaxSource)
	}
	if err == nil && strings.TrimSpace(p.source) == "" {
		err = errors.New(p.name + " is empty: there is no program to run")
	}
	return p, err
}

func inferLanguage(paths []string) (string, error) {
	first := gg.LanguageOf(paths[0])
	for _, path := range paths {
		switch id := gg.LanguageOf(path); {
		case path == "-":
			return "", usagef("standard input has no extension to tell its language by: pass --language (%s)", languageIDs())
		case id == "":
			return "", usagef("the extension of %s names no language: pass --language (%s)", path, languageIDs())
		case id != first:
			return "", usagef("one agent has one language, but %s is %s and %s is %s", paths[0], first, path, id)
		}
	}
	return first, nil
}

func execute(ctx context.Context, options gg.Options, programs []program, show func(program, *gg.Result) error) error {
	sandbox, err := gg.NewSandboxContext(ctx, options)
	if err != nil {
		return err
	}
	defer sandbox.Close()
	warn(sandbox.Warnings())
	var failed error
	for _, p := range programs {
		result, err := sandbox.Run(ctx, p.source)
		if err != nil {
			return err
		}
		if err := show(p, result); err != nil {
			return err
		}
		if !result.OK || result.GaveUp {
			failed = exitCode(exitFailed)
		}
	}
	return failed
}
