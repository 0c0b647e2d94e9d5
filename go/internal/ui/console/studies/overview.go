package studies

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"

	"example.com/gg/internal/study/report"
	"example.com/gg/internal/study/trial"
	"example.com/gg/internal/ui/console/page"
)

// overview is a study's page, for one of its models.
type overview struct {
	*study
	Model     string
	Summaries []report.Summary
	Times     []report.Times
	// against is the summary that the others are compared with.
	against report.Summary
}

type tab struct {
	Label, URL string
	Current    bool
}

func (h *handler) overview(w http.ResponseWriter, r *http.Request, s *study) {
	if err := s.read(); err != nil {
		h.unreadable(w, err)
		return
	}
	models, languages := s.Report.Models, s.Report.Languages
	if len(models) == 0 || len(languages) == 0 {
		h.area.Error(w, http.StatusUnprocessableEntity, "This study is empty", "Its manifest names no model, or no language.")
		return
	}
	o := &overview{study: s, Model: cmp.Or(r.URL.Query().Get("model"), models[0])}
	if o.Summaries, o.Times = s.Report.Of(o.Model); o.Summaries == nil {
		h.missing(w, "model", o.Model)
		return
	}
	against := cmp.Or(r.URL.Query().Get("against"), languages[len(languages)-1])
	if !slices.Contains(languages, against) {
		h.missing(w, "language", against)
		return
	}
	o.against = o.Summaries[slices.Index(languages, against)]
	h.area.Render(w, http.StatusOK, "study", page.Page{
		Title: s.Name(), Crumbs: s.crumbs()[:1], Scripts: []string{"studies.js"}, Data: o,
	})
}

func (o *overview) view(model, against string) string {
	return o.URL() + "?" + url.Values{"model": {model}, "against": {against}}.Encode()
}

func (o *overview) ModelTabs() (tabs []tab) {
	for _, model := range o.Report.Models {
		tabs = append(tabs, tab{model, o.view(model, o.against.Language), model == o.Model})
	}
	return tabs
}

func (o *overview) AgainstTabs() (tabs []tab) {
	for _, id := range o.Report.Languages {
		tabs = append(tabs, tab{o.Language(id), o.view(o.Model, id) + "#differences", id == o.against.Language})
	}
	return tabs
}

// Where is the address of this model's trials that match the filters, given as names and values in turn.
func (o *overview) Where(filters ...string) string {
	query := url.Values{"model": {o.Model}}
	for pair := range slices.Chunk(filters, 2) {
		query.Add(pair[0], pair[1])
	}
	return o.URL() + "/trials?" + query.Encode()
}

type totals struct {
	Passed, Failed, Faults int
	Cost                   *float64
}

// Totals adds up this model's trials.
func (o *overview) Totals() (t totals) {
	for _, s := range o.Summaries {
		t.Passed, t.Failed, t.Faults = t.Passed+s.Passed, t.Failed+s.Failed, t.Faults+s.Faults.Total()
		if s.TotalCost != nil {
			t.Cost = cmp.Or(t.Cost, new(0.0))
			*t.Cost += *s.TotalCost
		}
	}
	return t
}

// Method is the report's notes, but for the one about scripted replies, which the page shows at its top.
func (o *overview) Method() []string {
	if o.Report.Scripted {
		return o.Report.Notes[1:]
	}
	return o.Report.Notes
}

// mostSquares is how many repeats a cell of the grid shows one by one.
const mostSquares = 10

type gridRow struct {
	Task  string
	Cells []gridCell
}

type gridCell struct {
	report.Task
	URL    string
	Trials []trial.Result
	// Waiting is the number of repeats that have not finished.
	Waiting int
	Crowded bool
}

// Grid sets the trials out by task and language.
func (o *overview) Grid() (rows []gridRow) {
	trials := map[[2]string][]trial.Result{}
	for _, t := range o.Report.Trials() {
		if key := [2]string{t.Task, t.Language}; t.Model == o.Model {
			trials[key] = append(trials[key], t)
		}
	}
	for i, task := range o.Report.Tasks {
		row := gridRow{Task: task}
		for _, s := range o.Summaries {
			found := trials[[2]string{task, s.Language}]
			row.Cells = append(row.Cells, gridCell{
				s.Tasks[i], o.Where("task", task, "language", s.Language), found,
				max(0, o.Report.Repeats-len(found)), o.Report.Repeats > mostSquares,
			})
		}
		rows = append(rows, row)
	}
	return rows
}
