package studies

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"example.com/gg/internal/record"
	"example.com/gg/internal/study/report"
	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/trial"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/ui/console/page"
	"example.com/gg/internal/ui/console/runs"
	"example.com/gg/internal/ui/runlist"
)

const trialsPerPage = 200

// filters are the query's names that choose trials. A name that is given twice matches either value.
var filters = []struct {
	name    string
	matches func(trial.Result, string) bool
}{
	{"model", func(t trial.Result, value string) bool { return t.Model == value }},
	{"language", func(t trial.Result, value string) bool { return t.Language == value }},
	{"task", func(t trial.Result, value string) bool { return t.Task == value }},
	{"verdict", func(t trial.Result, value string) bool { return string(t.Verdict) == value }},
	{"error", func(t trial.Result, value string) bool { return t.Errors[value] > 0 }},
}

// chip is a filter in force, with the address of the list without it.
type chip struct{ Name, Value, Without string }

type trialList struct {
	*study
	Chips          []chip
	Trials         []trial.Result
	Matched        int
	Page, Pages    int
	Previous, Next string
}

func (h *handler) trials(w http.ResponseWriter, r *http.Request, s *study) {
	if err := s.read(); err != nil {
		h.unreadable(w, err)
		return
	}
	query, list := r.URL.Query(), trialList{study: s}
	asked, _ := strconv.Atoi(query.Get("page")) // anything else is the first
	query.Del("page")
	changed := func(name string, values ...string) string {
		other := maps.Clone(query)
		other[name] = values
		return s.URL() + "/trials?" + other.Encode()
	}
	matched := slices.Clone(s.Report.Trials())
	for _, filter := range filters {
		values := query[filter.name]
		for i, value := range values {
			if filter.name == "language" {
				value = s.Language(value)
			}
			list.Chips = append(list.Chips, chip{filter.name, value, changed(filter.name, slices.Concat(values[:i], values[i+1:])...)})
		}
		if len(values) > 0 {
			matched = slices.DeleteFunc(matched, func(t trial.Result) bool {
				return !slices.ContainsFunc(values, func(value string) bool { return filter.matches(t, value) })
			})
		}
	}
	list.Matched, list.Pages = len(matched), max(1, (len(matched)+trialsPerPage-1)/trialsPerPage)
	list.Page = min(max(asked, 1), list.Pages)
	list.Trials = matched[(list.Page-1)*trialsPerPage : min(list.Page*trialsPerPage, len(matched))]
	if list.Page > 1 {
		list.Previous = changed("page", strconv.Itoa(list.Page-1))
	}
	if list.Page < list.Pages {
		list.Next = changed("page", strconv.Itoa(list.Page+1))
	}
	h.area.Render(w, http.StatusOK, "trials", page.Page{
		Title: "Trials of " + s.Name(), Crumbs: s.crumbs(), Scripts: []string{"studies.js"}, Data: list,
	})
}

type trialPage struct {
	*study
	TrialID string
	// Result is nil until the trial has finished.
	Result *trial.Result
	// Record is blank if the trial has none, and Scripted if it measures a model.
	Record, Scripted string
	// Task is what the agent was told, and Said what it ended with. Files is nil if none were kept.
	Task, Said string
	Files      *finalFiles
}

func (h *handler) trial(w http.ResponseWriter, r *http.Request, s *study) {
	p := trialPage{study: s, TrialID: r.PathValue("trial")}
	if !slices.Contains(s.begun(), p.TrialID) {
		h.missing(w, "trial", p.TrialID)
		return
	}
	s.Running = results.Running(s.Dir)
	crumbs := s.crumbs()
	result, err := results.ReadTrial(s.Dir, p.TrialID)
	if p.Scripted = s.scriptedNote(result); err == nil {
		p.Result = &result
		query := url.Values{"model": {result.Model}, "task": {result.Task}}
		crumbs = s.crumbs(page.Crumb{Label: "Trials of " + result.Task, URL: s.URL() + "/trials?" + query.Encode()})
	} else if !errors.Is(err, fs.ErrNotExist) {
		h.area.Error(w, http.StatusUnprocessableEntity, "This trial cannot be read", err.Error())
		return
	}
	if _, err := os.Stat(results.RecordPath(s.Dir, p.TrialID)); err == nil {
		p.Record = s.TrialURL(p.TrialID) + "/record"
	}
	run := runlist.Glance(filepath.Join(s.Dir, results.TrialsFolder), p.TrialID)
	ending := cmp.Or(run.Summary, &record.SessionSummary{})
	p.Task, p.Said = excerpt.Middle(run.Start.Task, maxFileText/2), excerpt.Middle(ending.Summary, maxFileText/2)
	if p.Result != nil {
		p.Files = readFinalFiles(filepath.Join(results.TrialDir(s.Dir, p.TrialID), trial.WorkspaceDir), ending.ChangedFiles)
	}
	h.area.Render(w, http.StatusOK, "trial", page.Page{Title: p.TrialID, Crumbs: crumbs, Scripts: []string{"studies.js"}, Data: p})
}

func (h *handler) record(w http.ResponseWriter, r *http.Request, s *study) {
	id := r.PathValue("trial")
	if !slices.Contains(s.begun(), id) {
		h.missing(w, "trial", id)
		return
	}
	result, err := results.ReadTrial(s.Dir, id)
	runs.Serve(w, r, runs.Record{
		Path: results.RecordPath(s.Dir, id), Title: id, BackURL: s.TrialURL(id), BackLabel: "Trial in " + s.Name(), Section: "studies",
		Growing: errors.Is(err, fs.ErrNotExist) && results.Running(s.Dir), Scripted: s.scriptedNote(result),
	})
}

// scriptedNote is blank if a trial may measure a model. One that has no result yet may be any model's.
func (s *study) scriptedNote(result trial.Result) string {
	models := slices.DeleteFunc(slices.Clone(s.Manifest.Models), func(m results.Model) bool { return result.Model != "" && m.Label != result.Model })
	if result.Scripted || len(models) > 0 && !slices.ContainsFunc(models, func(m results.Model) bool { return !m.Scripted }) {
		return report.ScriptedNote
	}
	return ""
}

// tone is the class that colours a verdict.
func tone(verdict trial.Verdict) string {
	switch verdict {
	case trial.Pass:
		return "ok"
	case trial.Fail:
		return "bad"
	}
	return "warn"
}
