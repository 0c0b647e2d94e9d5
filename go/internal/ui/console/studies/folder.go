package studies

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gg/internal/study/ledger"
	"example.com/gg/internal/study/report"
	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/trial"
	"example.com/gg/internal/ui/console/page"
)

// study is one output folder.
type study struct {
	// ID is the folder's name.
	ID, Dir  string
	Manifest *results.Manifest
	// Report and Running are set by read.
	Report  *report.Report
	Running bool
}

// folders gives each study's folder by its id. No path is ever made from a request's text.
func (h *handler) folders() (map[string]string, error) {
	if _, err := os.Stat(filepath.Join(h.folder, results.ManifestFile)); err == nil {
		dir, err := filepath.Abs(h.folder)
		return map[string]string{filepath.Base(dir): dir}, err
	}
	names, err := results.List(h.folder)
	folders := map[string]string{}
	for _, name := range names {
		folders[name] = filepath.Join(h.folder, name)
	}
	return folders, err
}

// with finds the study that a request names, and reads its manifest.
func (h *handler) with(serve func(http.ResponseWriter, *http.Request, *study)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		folders, err := h.folders()
		s := &study{ID: r.PathValue("study"), Dir: folders[r.PathValue("study")]}
		if err == nil && s.Dir == "" {
			h.missing(w, "study", s.ID)
			return
		}
		if err == nil {
			s.Manifest, err = results.ReadManifest(s.Dir)
		}
		if err != nil {
			h.unreadable(w, err)
			return
		}
		serve(w, r, s)
	}
}

func (s *study) read() error {
	// Asked first, so that a study seen to have ended is seen with all of its trials.
	s.Running = results.Running(s.Dir)
	opened, err := results.Open(s.Dir)
	if err == nil {
		s.Manifest = opened.Manifest
		s.Report, err = report.Read(opened)
	}
	return err
}

// begun lists the ids of the trials that have a folder, finished or not.
func (s *study) begun() (ids []string) {
	entries, _ := os.ReadDir(filepath.Join(s.Dir, results.TrialsFolder)) // absent until the first trial
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			ids = append(ids, entry.Name())
		}
	}
	return ids
}

// Unfinished lists the ids of the trials that have begun and have no result.
func (s *study) Unfinished() []string {
	finished := map[string]bool{}
	for _, t := range s.Report.Trials() {
		finished[t.ID] = true
	}
	return slices.DeleteFunc(s.begun(), func(id string) bool { return finished[id] })
}

// AtCeiling reports whether the study can go no further without a higher ceiling.
func (s *study) AtCeiling() bool {
	return s.Report.Spent != nil && ledger.Reached(s.Report.Spent.Total, s.Manifest.MaxCost)
}

// Faulted reports whether any trial has ended in a fault, which may be what stopped the study.
func (s *study) Faulted() bool {
	return slices.ContainsFunc(s.Report.Trials(), func(t trial.Result) bool { return t.Verdict == trial.Faulted })
}

func (s *study) Name() string { return cmp.Or(s.Manifest.Name, s.ID) }

func (s *study) URL() string { return root + url.PathEscape(s.ID) }

func (s *study) TrialURL(id string) string { return s.URL() + "/trials/" + url.PathEscape(id) }

// Language is what a person calls one of the study's languages.
func (s *study) Language(id string) string {
	if id == trial.Control {
		return "Control"
	}
	for _, language := range s.Manifest.Languages {
		if language.ID == id && language.Name != "" {
			return language.Name
		}
	}
	return id
}

func (s *study) crumbs(more ...page.Crumb) []page.Crumb {
	return append([]page.Crumb{{Label: "Studies", URL: root}, {Label: s.Name(), URL: s.URL()}}, more...)
}

func (h *handler) list(w http.ResponseWriter, _ *http.Request) {
	folders, err := h.folders()
	if err != nil {
		h.area.Error(w, http.StatusUnprocessableEntity, "The studies cannot be listed", err.Error())
		return
	}
	data := struct {
		Folder     string
		Studies    []*study
		Unreadable map[string]error
	}{Folder: h.folder, Unreadable: map[string]error{}}
	for _, id := range slices.Sorted(maps.Keys(folders)) {
		s := &study{ID: id, Dir: folders[id]}
		if err := s.read(); err != nil {
			data.Unreadable[id] = err
			continue
		}
		data.Studies = append(data.Studies, s)
	}
	slices.SortStableFunc(data.Studies, func(a, b *study) int { return b.Manifest.Started.Compare(a.Manifest.Started) })
	h.area.Render(w, http.StatusOK, "list", page.Page{Title: "Studies", Scripts: []string{"studies.js"}, Data: data})
}
