package runs

import (
	"errors"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/gg/internal/config"
	"example.com/gg/internal/record"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/ui/console/page"
	"example.com/gg/internal/ui/runlist"
)

const (
	runsPerPage = 50
	maxTask     = 240
)

type listView struct {
	Folder string
	// Count is how many runs there are, and Matched how many of them the Filter leaves.
	Count, Matched int
	Filter         runlist.Filter
	Status         string
	// Statuses and Workspaces are those that can be chosen.
	Statuses, Workspaces []string
	Rows                 []row
	Pager                pager
	Poll                 string
}

type row struct {
	overview
	ID, URL, Workspace, Damage string
}

func (v *viewer) list(w http.ResponseWriter, r *http.Request) {
	runs, err := runlist.List(v.folder)
	if err != nil {
		area.Error(w, http.StatusInternalServerError, "The runs cannot be listed", err.Error())
		return
	}
	query := r.URL.Query()
	view := listView{
		Folder: v.folder, Count: len(runs), Status: query.Get("status"), Statuses: runlist.Statuses(),
		Filter: runlist.Filter{Words: query.Get("q"), Workspace: query.Get("workspace")},
	}
	if view.Status != "" {
		view.Filter.Statuses = []string{view.Status}
	}
	for _, run := range runs {
		view.Workspaces = append(view.Workspaces, run.Workspace)
	}
	view.Workspaces = slices.DeleteFunc(config.Union(view.Workspaces, []string{view.Filter.Workspace}), func(path string) bool { return path == "" })
	runs = view.Filter.Apply(runs)
	number, _ := strconv.Atoi(query.Get("page")) // anything else is the first page
	maps.DeleteFunc(query, func(name string, values []string) bool { return name == "page" || name == "since" || values[0] == "" })
	view.Matched, view.Pager = len(runs), newPager(query, number, len(runs), runsPerPage)
	query.Set("since", "now")
	query.Set("page", strconv.Itoa(view.Pager.Page))
	view.Poll = "?" + query.Encode()
	deadline := time.Now().Add(patience)
	for _, run := range runs[view.Pager.from:view.Pager.to] {
		view.Rows = append(view.Rows, v.row(run, deadline))
	}
	if r.URL.Query().Has("since") {
		area.Fragment(w, http.StatusOK, "list", view)
		return
	}
	area.Render(w, http.StatusOK, "list", page.Page{Title: "Runs", Data: view, Scripts: scripts})
}

// row reads the whole record only if there is no summary at its end, which would say the rest.
func (v *viewer) row(run runlist.Run, deadline time.Time) row {
	r := row{ID: run.ID, URL: prefix + url.PathEscape(run.ID), Workspace: run.Workspace}
	if run.Summary != nil {
		f := newFacts()
		f.start, f.began, f.summary = run.Start, run.Started, run.Summary
		r.overview = f.overview(progress{})
	} else if file, err := runlist.Open(v.folder, filepath.Join(run.ID, record.FileName)); errors.Is(err, fs.ErrNotExist) {
		r.State, r.Damage = damaged, "the folder has no "+record.FileName
	} else if err != nil {
		r.State, r.Damage = damaged, err.Error()
	} else {
		defer file.Close()
		v.glances.look(file, deadline, func(f *facts, p progress) {
			if r.overview = f.overview(p); p.err != nil {
				r.Damage = p.err.Error()
			}
		})
	}
	r.Task = excerpt.Line(strings.Join(strings.Fields(excerpt.Head(r.Task, 8*maxTask)), " "), maxTask)
	return r
}
