package report

import (
	"maps"
	"slices"

	"example.com/gg/internal/study/stats"
	"example.com/gg/internal/study/trial"
)

// Key names the trials of one model in one language.
type Key struct {
	Model    string `json:"model"`
	Scripted bool   `json:"scripted"`
	Language string `json:"language"`
}

// Summary is how one model did in one language. Faults count only in Trials, Faults and TotalCost.
type Summary struct {
	Key
	Trials int    `json:"trials"`
	Passed int    `json:"passed"`
	Failed int    `json:"failed"`
	Faults Faults `json:"faults"`
	// PassRate and Mean are absent until a trial has passed or failed.
	PassRate *stats.Estimate `json:"passRate,omitempty"`
	Mean     *Effort         `json:"mean,omitempty"`
	// TotalCost is absent without prices.
	TotalCost *float64 `json:"totalCost,omitempty"`
	// Errors counts error turns by type.
	Errors map[string]int `json:"errors"`
	// Tasks has one entry for each of the report's tasks, in order.
	Tasks []Task `json:"tasks"`
}

// Faults counts the trials that say nothing about the model, by whose fault it was.
type Faults struct {
	GG       int `json:"gg"`
	Provider int `json:"provider"`
	Check    int `json:"check"`
}

// Total is the number of faults.
func (f Faults) Total() int { return f.GG + f.Provider + f.Check }

func (f *Faults) add(fault *trial.Fault) {
	switch {
	case fault != nil && fault.Kind == trial.ProviderFault:
		f.Provider++
	case fault != nil && fault.Kind == trial.CheckFault:
		f.Check++
	default:
		f.GG++
	}
}

// Effort is what a trial took, on average.
type Effort struct {
	Turns      float64 `json:"turns"`
	Input      float64 `json:"inputTokens"`
	CacheRead  float64 `json:"cacheReadTokens"`
	CacheWrite float64 `json:"cacheWriteTokens"`
	Output     float64 `json:"outputTokens"`
	// Cost is over the trials that have one, and absent if none has.
	Cost *float64 `json:"cost,omitempty"`
}

// Prompt is what "tokens in" means: all that was sent, whatever a cache had of it.
func (e Effort) Prompt() float64 { return e.Input + e.CacheRead + e.CacheWrite }

// Tokens is the sum of the four counts.
func (e Effort) Tokens() float64 { return e.Input + e.CacheRead + e.CacheWrite + e.Output }

// Task is how the repeats of one task came out.
type Task struct {
	Name   string `json:"name"`
	Passed int    `json:"passed"`
	Failed int    `json:"failed"`
	Faults int    `json:"faults"`
}

func (t Task) tally() stats.Tally { return stats.Tally{Passes: t.Passed, Trials: t.Passed + t.Failed} }

// Times is the mean times of the trials that passed or failed. They are absent until there is one.
type Times struct {
	Key
	CompileMs  *float64 `json:"compileMs,omitempty"`
	DurationMs *float64 `json:"durationMs,omitempty"`
}

// Scored reports whether a trial counts in a pass rate.
func Scored(t trial.Result) bool { return t.Verdict == trial.Pass || t.Verdict == trial.Fail }

// ErrorTypes lists, in order, the types of error that any of the summaries has.
func ErrorTypes(summaries []Summary) []string {
	types := map[string]int{}
	for _, s := range summaries {
		maps.Copy(types, s.Errors)
	}
	return slices.Sorted(maps.Keys(types))
}

func summarise(key Key, tasks []string, trials []trial.Result) Summary {
	s := Summary{Key: key, Trials: len(trials), Errors: map[string]int{}, Tasks: make([]Task, len(tasks))}
	byName := map[string]*Task{}
	for i, name := range tasks {
		s.Tasks[i].Name, byName[name] = name, &s.Tasks[i]
	}
	var turns, input, cacheRead, cacheWrite, output, cost, spent sample
	for _, t := range trials {
		if t.Cost != nil {
			spent.add(*t.Cost)
		}
		switch task := byName[t.Task]; t.Verdict {
		case trial.Pass:
			s.Passed++
			task.Passed++
		case trial.Fail:
			s.Failed++
			task.Failed++
		default:
			s.Faults.add(t.Fault)
			task.Faults++
			continue
		}
		turns.add(float64(t.Turns))
		input.add(float64(t.Input))
		cacheRead.add(float64(t.CacheRead))
		cacheWrite.add(float64(t.CacheWrite))
		output.add(float64(t.Output))
		if t.Cost != nil {
			cost.add(*t.Cost)
		}
		for kind, count := range t.Errors {
			if count > 0 {
				s.Errors[kind] += count
			}
		}
	}
	tallies := make([]stats.Tally, len(tasks))
	for i, task := range s.Tasks {
		tallies[i] = task.tally()
	}
	if s.PassRate = stats.Rate(tallies); s.PassRate != nil {
		s.Mean = &Effort{*turns.mean(), *input.mean(), *cacheRead.mean(), *cacheWrite.mean(), *output.mean(), cost.mean()}
	}
	if spent.count > 0 {
		s.TotalCost = &spent.sum
	}
	return s
}

func timesOf(key Key, trials []trial.Result) Times {
	var compile, duration sample
	for _, t := range trials {
		if Scored(t) {
			compile.add(t.CompileMs)
			duration.add(t.DurationMs)
		}
	}
	return Times{key, compile.mean(), duration.mean()}
}

type sample struct{ sum, count float64 }

func (s *sample) add(value float64) { s.sum, s.count = s.sum+value, s.count+1 }

func (s sample) mean() *float64 {
	if s.count == 0 {
		return nil
	}
	return new(s.sum / s.count)
}
