// Package report sums up a study's trials, and writes the sums as a table, JSON and CSV. Its figures depend only on the
// manifest and the set of trials. Measured times and the total spent are kept apart from what two runs can agree on.
package report

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"

	"example.com/gg/internal/study/ledger"
	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/stats"
	"example.com/gg/internal/study/trial"
)

// Version is that of the JSON form.
const Version = 1

// ScriptedNote marks scripted results in every form.
const ScriptedNote = "Scripted replies: these results measure no model."

// Report is a study's results. Its JSON form is a stored format.
type Report struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	// Scripted is true if any model's replies were.
	Scripted   bool    `json:"scripted"`
	Confidence float64 `json:"confidence"`
	// Notes say how to read the figures.
	Notes     []string `json:"notes"`
	Planned   int      `json:"planned"`
	Finished  int      `json:"finished"`
	Repeats   int      `json:"repeats"`
	Tasks     []string `json:"tasks"`
	Languages []string `json:"languages"`
	Models    []string `json:"models"`
	// Summaries has one entry for each model and language, tried or not.
	Summaries []Summary `json:"summaries"`
	// Differences has one entry for each model and pair of languages. The control is always the one subtracted.
	Differences []Difference `json:"differences"`
	// Times has one entry for each summary, in the same order.
	Times []Times `json:"times"`
	// Spent counts every attempt. It is absent if nothing has cost anything.
	Spent *ledger.Spending `json:"spent,omitempty"`

	trials []trial.Result
}

// Difference is one language's pass rate less another's, over the tasks that both have a verdict on.
type Difference struct {
	Model    string `json:"model"`
	Scripted bool   `json:"scripted"`
	Language string `json:"language"`
	Against  string `json:"against"`
	Pairs    int    `json:"pairs"`
	// Unpaired counts the tasks left out because only one side has a verdict.
	Unpaired int `json:"unpaired"`
	// Estimate is absent without pairs.
	Estimate *stats.Estimate `json:"estimate,omitempty"`
}

// Read reports on a folder: its finished trials, and all that it has cost.
func Read(study *results.Study) (*Report, error) {
	_, spent, err := ledger.Open(study.Dir, study.Trials)
	if err != nil {
		return nil, err
	}
	r := New(study.Manifest, study.Trials)
	if spent.Total > 0 {
		r.Spent = &spent
	}
	return r, nil
}

// New sums up the trials that have finished so far, and leaves out Spent.
func New(manifest *results.Manifest, trials []trial.Result) *Report {
	r := &Report{
		Version: Version, Name: manifest.Name, Confidence: stats.Confidence,
		Planned: manifest.Planned(), Finished: len(trials), Repeats: manifest.Repeats,
		Summaries: []Summary{}, Differences: []Difference{}, Times: []Times{},
		// A fixed order also fixes how sums of fractions round.
		trials: slices.SortedFunc(slices.Values(trials), func(a, b trial.Result) int {
			return cmp.Or(cmp.Compare(a.Model, b.Model), cmp.Compare(a.Task, b.Task), cmp.Compare(a.Language, b.Language),
				cmp.Compare(a.Repeat, b.Repeat), cmp.Compare(a.ID, b.ID))
		}),
	}
	r.name(manifest)

	scripted := map[string]bool{}
	for _, model := range manifest.Models {
		scripted[model.Label] = model.Scripted
	}
	groups := map[[2]string][]trial.Result{}
	for _, t := range r.trials {
		scripted[t.Model] = scripted[t.Model] || t.Scripted
		key := [2]string{t.Model, t.Language}
		groups[key] = append(groups[key], t)
	}
	for i, t := range r.trials {
		r.trials[i].Scripted = scripted[t.Model]
	}
	r.Scripted = manifest.Scripted
	for _, model := range r.Models {
		r.Scripted = r.Scripted || scripted[model]
		first := len(r.Summaries)
		for _, language := range r.Languages {
			group, key := groups[[2]string{model, language}], Key{model, scripted[model], language}
			r.Summaries = append(r.Summaries, summarise(key, r.Tasks, group))
			r.Times = append(r.Times, timesOf(key, group))
		}
		for i := first; i < len(r.Summaries); i++ {
			for _, against := range r.Summaries[i+1:] {
				r.Differences = append(r.Differences, Compare(r.Summaries[i], against))
			}
		}
	}
	r.Notes = r.notes(manifest.Upgrades)
	return r
}

// name lists the tasks, languages and models in the manifest's order, then any that only a trial names.
func (r *Report) name(manifest *results.Manifest) {
	r.Tasks, r.Languages, r.Models = []string{}, []string{}, []string{}
	seen := map[*[]string]map[string]bool{&r.Tasks: {}, &r.Languages: {}, &r.Models: {}}
	add := func(names *[]string, name string) {
		if !seen[names][name] {
			seen[names][name] = true
			*names = append(*names, name)
		}
	}
	for _, task := range manifest.Tasks {
		add(&r.Tasks, task.Name)
	}
	for _, language := range manifest.Languages {
		add(&r.Languages, language.ID)
	}
	for _, model := range manifest.Models {
		add(&r.Models, model.Label)
	}
	for _, t := range r.trials {
		add(&r.Tasks, t.Task)
		add(&r.Languages, t.Language)
		add(&r.Models, t.Model)
	}
	if i := slices.Index(r.Languages, trial.Control); i >= 0 {
		r.Languages = append(slices.Delete(r.Languages, i, i+1), trial.Control)
	}
}

// Compare pairs two summaries of one report and model on the task.
func Compare(language, against Summary) Difference {
	d := Difference{Model: language.Model, Scripted: language.Scripted, Language: language.Language, Against: against.Language}
	pairs := make([]stats.Pair, len(language.Tasks))
	for i, task := range language.Tasks {
		pairs[i] = stats.Pair{A: task.tally(), B: against.Tasks[i].tally()}
		if pairs[i].Complete() {
			d.Pairs++
		} else if pairs[i] != (stats.Pair{}) {
			d.Unpaired++
		}
	}
	d.Estimate = stats.Difference(pairs)
	return d
}

// Trials are the finished trials, by model, task, language and repeat.
func (r *Report) Trials() []trial.Result { return r.trials }

// Of returns one model's summaries and times, in the order of the languages.
func (r *Report) Of(model string) ([]Summary, []Times) {
	i, count := slices.Index(r.Models, model), len(r.Languages)
	if i < 0 {
		return nil, nil
	}
	return r.Summaries[i*count : (i+1)*count], r.Times[i*count : (i+1)*count]
}

// WriteJSON writes the whole report. Only its "times" holds measured times.
func (r *Report) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}
