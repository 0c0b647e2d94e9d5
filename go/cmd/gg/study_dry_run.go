package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"example.com/gg/gg"
	"example.com/gg/internal/study"
	"example.com/gg/internal/ui/terminal"
)

// plannedTrial is an entry of a dry run.
type plannedTrial struct {
	ID       string `json:"id"`
	Task     string `json:"task"`
	Language string `json:"language"`
	Model    string `json:"model"`
	Repeat   int    `json:"repeat"`
	// State is "pending", or the verdict that stands.
	State string `json:"state"`
}

// listTrials prints the trials in the order in which they start. A missing key is only a warning, since none is needed yet.
func listTrials(plan *study.Plan, f studyFlags) error {
	if f.format.csv {
		return usagef("a dry run has no report for --csv: leave it out, or pass --json")
	}
	survey, err := plan.Survey(f.Dir, f.RetryFaults)
	if err != nil {
		return &gg.UsageError{Err: err}
	}
	if err := plan.Ready(f.Dir, survey.Pending, f.temporal.Address != ""); err != nil {
		warn(strings.Split(err.Error(), "\n"))
	}
	for _, t := range survey.Pending {
		delete(survey.Finished, t.ID)
	}
	var trials []plannedTrial
	var text bytes.Buffer
	for _, t := range plan.Trials {
		state := "pending"
		if result, finished := survey.Finished[t.ID]; finished {
			state = string(result.Verdict)
		}
		trials = append(trials, plannedTrial{t.ID, t.Task, t.Language, t.Model, t.Repeat, state})
		fmt.Fprintf(&text, "%-7s  %s\n", state, t.ID)
	}
	if f.format.json {
		return terminal.PrintJSON(map[string]any{"schema": 1, "out": f.Dir, "manifest": plan.Manifest, "trials": trials})
	}
	_, err = text.WriteTo(os.Stdout)
	fmt.Fprintln(os.Stderr, terminal.Printable(describePlan(plan, len(survey.Finished))+"\nResults would be kept in "+f.Dir))
	return err
}
