package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/gg/internal/record"
	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/stats"
	"example.com/gg/internal/study/trial"
)

var methods = []struct {
	method  stats.Method
	meaning string
}{
	{stats.Wilson, "Wilson's score interval, for one trial of each task."},
	{stats.WilsonClustered, "Wilson's score interval at an effective sample size (Rao and Scott), since repeats of a task are not independent."},
	{stats.Newcombe, "Newcombe's paired score interval, for one trial of each task on each side."},
	{stats.PairedT, "Student's paired t interval over the tasks' mean results."},
	{stats.NoSpread, "every task differs by the same amount, so the interval allows for a share of unseen tasks that do not."},
	{stats.OneTask, "one task cannot bound a difference."},
}

// notes explains the figures, and each method that was used.
func (r *Report) notes(upgrades []results.Upgrade) (notes []string) {
	if note := r.ScriptedNote(); note != "" {
		notes = append(notes, note)
	}
	for _, upgrade := range upgrades {
		notes = append(notes, fmt.Sprintf("gg was upgraded once %d of the trials had finished, and the rest ran under other conditions: %s.",
			upgrade.After, strings.Join(upgrade.Changes, "; ")))
	}
	notes = slices.Concat(notes, r.gaveUp(), r.agentsThatGaveUp())
	notes = append(notes,
		"Intervals are 95%, and take the tasks to be a sample of tasks like them. Differences are paired on the task, "+
			"and are not adjusted for multiple comparisons.",
		"A fault of gg, a provider or a check is in no pass rate, mean or count of errors.")
	if slices.Contains(r.Languages, trial.Control) {
		notes = append(notes, "The control, "+trial.Control+", offers the same operations as plain tool calls.")
	}
	used := map[stats.Method]bool{}
	for _, s := range r.Summaries {
		if s.PassRate != nil {
			used[s.PassRate.Method] = true
		}
	}
	for _, d := range r.Differences {
		if d.Estimate != nil {
			used[d.Estimate.Method] = true
		}
	}
	for _, m := range methods {
		if used[m.method] {
			notes = append(notes, string(m.method)+": "+m.meaning)
		}
	}
	return notes
}

// gaveUp names the trials that ran without a feature, since they may not compare with the others.
func (r *Report) gaveUp() (notes []string) {
	for _, model := range r.Models {
		all, without := 0, map[string][]string{}
		for _, t := range r.trials {
			if t.Model == model {
				all++
				for _, feature := range t.GaveUp {
					without[feature] = append(without[feature], t.ID)
				}
			}
		}
		for _, feature := range slices.Sorted(maps.Keys(without)) {
			notes = append(notes, fmt.Sprintf("gg did without %s for %s in %d of its %d trials: %s.",
				feature, model, len(without[feature]), all, strings.Join(without[feature], ", ")))
		}
	}
	return notes
}

func (r *Report) agentsThatGaveUp() (notes []string) {
	for _, s := range r.Summaries {
		count := 0
		for _, t := range r.trials {
			if t.Model == s.Model && t.Language == s.Language && t.Status == record.GaveUp {
				count++
			}
		}
		if count > 0 {
			notes = append(notes, fmt.Sprintf("The agent gave up (%s) in %d of the %d trials of %s in %s. Their checks still decide.",
				record.GaveUp, count, s.Trials, s.Model, s.Language))
		}
	}
	return notes
}

// ScriptedNote says which results measure no model. It is blank if none is scripted, and else the first of Notes.
func (r *Report) ScriptedNote() string {
	var scripted []string
	for _, model := range r.Models {
		if summaries, _ := r.Of(model); len(summaries) > 0 && summaries[0].Scripted {
			scripted = append(scripted, model)
		}
	}
	switch {
	case !r.Scripted:
		return ""
	case len(scripted) == 0 || len(scripted) == len(r.Models):
		return ScriptedNote
	}
	return "Scripted replies: the results of " + strings.Join(scripted, ", ") + " measure no model."
}
