package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/gg/gg"
	"example.com/gg/internal/agent"
	"example.com/gg/internal/text/nearest"
	"example.com/gg/internal/ui/runlist"
	"example.com/gg/internal/ui/terminal"
)

// runsFlags choose among the runs of a folder.
type runsFlags struct {
	runlist.Filter
	folder, olderThan string
}

func (f *runsFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.folder, "runs", "", runsUsage)
	flags.StringVar(&f.Workspace, "workspace", "", "only the runs that worked in this `DIR`")
	flags.StringSliceVar(&f.Statuses, "status", nil, "only the runs with this `STATUS`, such as gave_up")
	flags.StringVar(&f.olderThan, "older-than", "", "only the runs that have not been worked on for this `AGE`, such as 30d or 12h")
}

func (f *runsFlags) list(flags *pflag.FlagSet) (_ []runlist.Run, err error) {
	for _, name := range []string{"workspace", "status", "older-than"} {
		if flag := flags.Lookup(name); flag.Changed && strings.Trim(flag.Value.String(), "[] ") == "" {
			return nil, usagef("--%s is blank", name)
		}
	}
	for i, status := range f.Statuses {
		if f.Statuses[i] = strings.ReplaceAll(strings.ToLower(status), "-", "_"); !slices.Contains(runlist.Statuses(), f.Statuses[i]) {
			return nil, &gg.UsageError{Err: nearest.Unknown("status", status, runlist.Statuses())}
		}
	}
	if f.olderThan != "" {
		age, err := time.ParseDuration(f.olderThan)
		if count, inDays := strings.CutSuffix(f.olderThan, "d"); inDays {
			var days uint64
			days, err = strconv.ParseUint(count, 10, 16)
			age = time.Duration(days) * 24 * time.Hour
		}
		if err != nil || age < 0 {
			return nil, usagef("--older-than takes an age with its unit, such as 30d or 12h, and not %q", f.olderThan)
		}
		f.Before = time.Now().Add(-age)
	}
	if f.Workspace != "" {
		if f.Workspace, err = filepath.Abs(f.Workspace); err != nil {
			return nil, err
		}
	}
	var runs []runlist.Run
	if f.folder, err = runsFolder(f.folder); err == nil {
		runs, err = runlist.List(f.folder)
	}
	if err != nil {
		return nil, &gg.UsageError{Err: err}
	}
	return f.Apply(runs), nil
}

// listedRun is a line of gg runs --json.
type listedRun struct {
	Schema    int       `json:"schema"`
	ID        string    `json:"id"`
	Status    string    `json:"status"`
	Task      string    `json:"task"`
	Workspace string    `json:"workspace"`
	Language  string    `json:"language"`
	Started   time.Time `json:"started,omitzero"`
	Updated   time.Time `json:"updated,omitzero"`
	Turns     *int      `json:"turns,omitempty"`
	Cost      *float64  `json:"cost,omitempty"`
	Summary   string    `json:"summary,omitempty"`
	Error     string    `json:"error,omitempty"`
}

func newListedRun(r runlist.Run) listedRun {
	listed := listedRun{
		Schema: 1, ID: r.ID, Status: r.Status, Task: r.Start.Task, Workspace: r.Workspace, Language: r.Start.Language,
		Started: r.Started.UTC(), Updated: r.Updated.UTC(),
	}
	if s := r.Summary; s != nil {
		listed.Turns, listed.Cost, listed.Summary, listed.Error = &s.Turns, s.Cost, s.Summary, s.Error
	} else if r.Problem != nil {
		listed.Error = r.Problem.Error()
	}
	return listed
}

func runsCommand() *cobra.Command {
	var f runsFlags
	var asJSON bool
	command := group("runs", "List the runs, the latest first", deleteRunsCommand())
	command.RunE = func(command *cobra.Command, _ []string) error {
		runs, err := f.list(command.Flags())
		if err == nil && !asJSON {
			_, err = fmt.Print(terminal.NewScreen(os.Stdout).Runs(runs))
		}
		for i := 0; asJSON && err == nil && i < len(runs); i++ {
			err = terminal.PrintJSON(newListedRun(runs[i]))
		}
		return err
	}
	f.add(command.Flags())
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON line for each run")
	return command
}

func deleteRunsCommand() *cobra.Command {
	var f runsFlags
	command := &cobra.Command{
		Use:   "delete RUN... | --older-than AGE",
		Short: "Delete runs, with what would undo them",
		Long:  "Delete runs, with what would undo them. It changes no workspace.\ngg runs with the same flags lists the runs that would go.",
		RunE: func(command *cobra.Command, ids []string) error {
			named := len(ids) > 0
			runs, err := f.list(command.Flags())
			switch {
			case err != nil:
				return err
			case named && (f.olderThan != "" || f.Workspace != "" || len(f.Statuses) > 0):
				return usagef("name runs by their ids or choose them by flags, not both")
			case !named && f.olderThan == "":
				return usagef("name the runs to delete, or pass --older-than AGE")
			}
			for i := 0; !named && i < len(runs); i++ {
				ids = append(ids, runs[i].ID)
			}
			var left error
			for _, id := range ids {
				if err := agent.Delete(f.folder, id, named); err != nil {
					left = errors.Join(left, err)
				} else if _, err := fmt.Println("Deleted", terminal.Printable(id)); err != nil {
					return err
				}
			}
			if left != nil {
				return exitCode(complain(exitFailed, left))
			} else if len(ids) == 0 {
				_, err = fmt.Println("No run is that old.")
			}
			return err
		},
	}
	f.add(command.Flags())
	return command
}
