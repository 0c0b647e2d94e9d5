package main

import (
	"bufio"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/config"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/record"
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
	if c.runs == "" {
		if c.runs, err = installed.State(installed.Runs); err != nil {
			return nil, err
		}
	}
	workspace, err := config.Workspace(c.workspace)
	if err != nil {
		return nil, usagef("%w", err)
	}
	if workspace = launch.Resolve(workspace); len(args) > 0 {
		c.id = args[0]
	} else if c.id = latestRun(c.runs, workspace); c.id == "" {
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

// latestRun returns the id of the run that last worked in a workspace, or "".
func latestRun(runs, workspace string) string {
	entries, _ := os.ReadDir(runs) // a folder that cannot be read holds no runs
	written := map[string]time.Time{}
	var ids []string
	for _, entry := range entries {
		if info, err := os.Stat(filepath.Join(runs, entry.Name(), record.FileName)); err == nil && record.IsID(entry.Name()) {
			ids, written[entry.Name()] = append(ids, entry.Name()), info.ModTime()
		}
	}
	slices.SortFunc(ids, func(a, b string) int { return cmp.Or(written[b].Compare(written[a]), strings.Compare(b, a)) })
	for _, id := range ids {
		if workspaceOf(filepath.Join(runs, id)) == workspace {
			return id
		}
	}
	return ""
}

// workspaceOf also knows that of a run without checkpoints, so that an older run is never taken for the latest.
func workspaceOf(run string) string {
	if workspace, err := checkpoint.Workspace(run); err == nil {
		return workspace
	}
	file, err := os.Open(filepath.Join(run, record.FileName))
	if err != nil {
		return ""
	}
	defer file.Close()
	first, _ := bufio.NewReader(file).ReadBytes('\n')
	line, _ := record.Decode(first)
	if start, ok := line.Event.(record.SessionStarted); ok {
		return launch.Resolve(start.Workspace)
	}
	return ""
}
