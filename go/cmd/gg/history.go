package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/config"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/runlist"
	"example.com/gg/internal/workspace/checkpoint"
)

// runChoice is how gg diff and gg undo are told which run is meant.
type runChoice struct {
	id, runs, workspace string
	// writes keeps a run to the workspace that the user is in or has named, whatever its checkpoints say.
	writes bool
}

func (c *runChoice) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&c.runs, "runs", "", runsUsage)
	fallback := "the current directory, or that of RUN"
	if c.writes {
		fallback = "the current directory"
	}
	flags.StringVar(&c.workspace, "workspace", "", "the `DIR` that the run worked in (default: "+fallback+")")
}

// open fills in the choice, and refuses a turn that the run has not had.
func (c *runChoice) open(args []string, turn int) (_ *checkpoint.History, err error) {
	if c.runs, err = runsFolder(c.runs); err != nil {
		return nil, err
	}
	workspace, err := config.Workspace(c.workspace)
	if err != nil {
		return nil, usagef("%w", err)
	}
	if workspace = launch.Resolve(workspace); len(args) > 0 {
		c.id = args[0]
	} else if c.id = runlist.Latest(c.runs, workspace); c.id == "" {
		return nil, usagef("%s holds no run of the workspace %s", c.runs, workspace)
	}
	dir := filepath.Join(c.runs, c.id)
	if _, err := os.Stat(filepath.Join(dir, record.FileName)); err != nil || !record.IsID(c.id) {
		return nil, usagef("%w", record.UnknownRun(c.runs, c.id))
	}
	if worked, err := checkpoint.Workspace(dir); err != nil {
		return nil, usagef("the run %s cannot be used: %w", c.id, err)
	} else if (c.writes || c.workspace != "") && worked != workspace {
		return nil, usagef("the run %s worked in %q, not in %q: if you mean that folder, name it with --workspace", c.id, worked, workspace)
	}
	history, err := checkpoint.Open(dir)
	if err == nil && turn > history.LastTurn() {
		defer history.Close()
		return nil, usagef("the run %s has no turn %d: its last is %d", c.id, turn, history.LastTurn())
	}
	return history, err
}

// runsFolder is the one that --runs names, or else the usual one.
func runsFolder(named string) (string, error) {
	if named != "" {
		return named, nil
	}
	return installed.State(installed.Runs)
}
