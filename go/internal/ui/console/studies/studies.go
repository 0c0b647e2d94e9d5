// Package studies is the console's pages for studies: the list, a study's charts, and the trials behind each mark.
package studies

import (
	"bytes"
	"embed"
	"html/template"
	"io"
	"mime"
	"net/http"

	"example.com/gg/internal/study/report"
	"example.com/gg/internal/ui/console/page"
)

//go:embed *.html studies.css studies.js
var files embed.FS

const root = "/studies/"

type handler struct {
	folder string
	area   *page.Area
}

// New serves /studies/. The folder holds studies, or is itself one. Each request reads it afresh.
func New(folder string) http.Handler {
	h := &handler{folder, page.NewArea("studies", files, template.FuncMap{
		"cost": report.Cost, "whole": report.Whole,
		"ms": report.Milliseconds, "at": at, "tone": tone,
	})}
	mux, assets := http.NewServeMux(), http.NewServeMux()
	// The assets are routed by name, so that a study may be called "assets" too.
	h.area.Mount(assets)
	mux.Handle("GET "+root+"assets/studies.css", assets)
	mux.Handle("GET "+root+"assets/studies.js", assets)
	mux.HandleFunc("GET "+root+"{$}", h.list)
	mux.HandleFunc("GET "+root+"{study}", h.with(h.overview))
	mux.HandleFunc("GET "+root+"{study}/{file}", h.with(h.download))
	mux.HandleFunc("GET "+root+"{study}/trials", h.with(h.trials))
	mux.HandleFunc("GET "+root+"{study}/trials/{trial}", h.with(h.trial))
	mux.HandleFunc("GET "+root+"{study}/trials/{trial}/record", h.with(h.record))
	mux.HandleFunc("GET "+root, func(w http.ResponseWriter, r *http.Request) { h.missing(w, "page", r.URL.Path) })
	return mux
}

func (h *handler) missing(w http.ResponseWriter, noun, name string) {
	h.area.Error(w, http.StatusNotFound, "No such "+noun, "There is no "+noun+" “"+name+"”.")
}

func (h *handler) unreadable(w http.ResponseWriter, err error) {
	h.area.Error(w, http.StatusUnprocessableEntity, "This study cannot be read", err.Error())
}

// download makes the file now, so that a study in progress has one too.
func (h *handler) download(w http.ResponseWriter, r *http.Request, s *study) {
	const csv = "text/csv; charset=utf-8"
	name := r.PathValue("file")
	form, known := map[string]struct {
		kind  string
		write func(*report.Report, io.Writer) error
	}{
		"report.json":     {"application/json", (*report.Report).WriteJSON},
		"report.csv":      {csv, (*report.Report).WriteSummaryCSV},
		"differences.csv": {csv, (*report.Report).WriteDifferencesCSV},
		"trials.csv":      {csv, (*report.Report).WriteTrialsCSV},
	}[name]
	if !known {
		h.missing(w, "page", r.URL.Path)
		return
	}
	var body bytes.Buffer
	err := s.read()
	if err == nil {
		err = form.write(s.Report, &body)
	}
	if err != nil {
		h.unreadable(w, err)
		return
	}
	w.Header().Set("Content-Type", form.kind)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": s.ID + "-" + name}))
	_, _ = w.Write(body.Bytes()) // the reader has gone
}
