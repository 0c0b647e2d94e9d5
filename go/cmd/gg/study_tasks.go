package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/gg/gg"
	"example.com/gg/internal/study"
	"example.com/gg/internal/study/exercism"
	"example.com/gg/internal/study/tempdir"
	"example.com/gg/internal/ui/terminal"
)

func studyImportCommand() *cobra.Command {
	var check string
	command := &cobra.Command{
		Use:   "import SOURCE DEST",
		Short: "Make tasks of Exercism exercises",
		Long: "Make a task under DEST of each Exercism exercise in SOURCE, and print its folder. The tests and the example are hidden\n" +
			"from the agent, and skipped tests are switched on. Nothing is overwritten.\n\n" +
			"Known tracks: " + strings.Join(exercism.Tracks(), ", ") + ".",
		Args: arguments(2, 2, "a folder of exercises and a folder for the tasks"),
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("check") && strings.TrimSpace(check) == "" {
				return usagef("--check is blank, so anything would pass")
			}
			exercises, err := exercism.Find(args[0])
			if err != nil {
				return &gg.UsageError{Err: err}
			}
			return forEachFolder(command, exercises, "imported", func(dir string) (string, error) {
				made, err := exercism.Import(dir, args[1], check)
				if err != nil {
					return "", fmt.Errorf("the exercise %s: %w", dir, err)
				}
				return made, nil
			})
		},
	}
	command.Flags().StringVar(&check, "check", "", "the bash `COMMAND` that runs the tests, whose files are in \"$@\" (default: the track's usual one)")
	return command
}

// forEachFolder prints the line that each folder gives, and goes on past one that fails.
func forEachFolder(command *cobra.Command, dirs []string, done string, do func(dir string) (string, error)) error {
	failed := 0
	for _, dir := range dirs {
		line, err := do(dir)
		if ctxErr := command.Context().Err(); ctxErr != nil {
			return ctxErr
		}
		if err != nil {
			failed++
			complain(exitFailed, err)
		} else if _, err := fmt.Println(terminal.Printable(line)); err != nil {
			return err
		}
	}
	fmt.Fprintf(os.Stderr, "%d of %d %s\n", len(dirs)-failed, len(dirs), done)
	if failed > 0 {
		return exitCode(exitFailed)
	}
	return nil
}

func studyVerifyCommand() *cobra.Command {
	var verifier study.Verifier
	command := &cobra.Command{
		Use:   "verify TASK...",
		Short: "See that tasks' checks work on this machine",
		Long:  "Run each task's check twice, as a trial would. It must fail on the untouched workspace, and pass with check/solution/.",
		Args:  arguments(1, math.MaxInt, "one or more task folders"),
		RunE: func(command *cobra.Command, args []string) error {
			if err := errors.Join(verifier.AnchorHere(), verifier.Enforceable()); err != nil {
				return &gg.UsageError{Err: err}
			}
			temp, err := tempdir.Enter()
			if err != nil {
				return &gg.UsageError{Err: err}
			}
			defer temp.Close()
			return forEachFolder(command, args, "verified", func(dir string) (string, error) {
				return verifier.Verify(command.Context(), dir)
			})
		},
	}
	command.Flags().StringArrayVar(&verifier.AllowPaths, "allow-path", nil, "let checks read `PATH:ro`, as a study's agent.allowPaths does")
	command.Flags().StringSliceVar(&verifier.AllowHosts, "allow-host", nil, "let checks reach the host of this `NAME`")
	command.Flags().BoolVar(&verifier.AllowNetwork, "allow-network", false, "let checks use the network")
	return command
}
