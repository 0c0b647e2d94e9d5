// Package runs is the console's run viewer: the list of runs, and any record as pages that follow it while it grows.
package runs

import (
	"cmp"
	"embed"
	"errors"
	"html/template"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"

	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/base/recent"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/ui/console/page"
	"example.com/gg/internal/ui/display"
	"example.com/gg/internal/ui/runlist"
)

const prefix = "/runs/"

//go:embed *.html *.css runs.js
var files embed.FS

var (
	area = page.NewArea("runs", files, template.FuncMap{
		"tone": func(state string) string { return tone(words(state)) }, "words": words, "agentURL": agentURL,
		"duration": display.Duration, "age": humanize.Time, "amount": amount, "clip": clip,
	})
	scripts = []string{"runs.js"}

	// outlines are those of the records that were looked at last.
	outlines = followers[*outline]{fresh: newOutline, held: recent.Cache[string, *follower[*outline]]{Size: 16}}
	// imageTypes are the pictures that can hold no script.
	imageTypes = []string{"image/png", "image/jpeg", "image/gif", "image/webp"}
)

type viewer struct {
	folder string
	// glances are kept for the runs that have no summary yet.
	glances followers[*facts]
}

// New serves /runs/ from the folder that keeps runs.
func New(folder string) http.Handler {
	v := &viewer{folder: folder}
	v.glances.fresh, v.glances.held.Size = newFacts, 4*runsPerPage
	mux := http.NewServeMux()
	area.Mount(mux)
	mux.HandleFunc("GET "+prefix+"{$}", v.list)
	mux.HandleFunc("GET "+prefix+"{id}", v.run)
	mux.HandleFunc("GET "+prefix, func(w http.ResponseWriter, _ *http.Request) {
		area.Error(w, http.StatusNotFound, "No such page", "A run's address is "+prefix+" and then its id.")
	})
	return mux
}

func (v *viewer) run(w http.ResponseWriter, r *http.Request) {
	id := r.PathValue("id")
	if !record.IsID(id) {
		area.Error(w, http.StatusNotFound, "No such run", strconv.Quote(id)+" is not the id of a run.")
		return
	}
	if r.URL.Query().Has("diff") {
		v.diff(w, id, r.URL.Query().Get("diff"))
		return
	}
	rec := Record{Title: "Run " + id, BackURL: prefix, BackLabel: "Runs", run: id, resume: "gg run --resume " + shell.Word(id)}
	if usual, _ := installed.State(installed.Runs); v.folder != usual { // without a usual folder, any must be named
		rec.resume += " --runs " + shell.Word(v.folder)
	}
	rec.serve(w, r, v.folder, filepath.Join(id, record.FileName))
}

// Record is a record that is kept outside the runs folder, and its place in the console.
type Record struct {
	Path, Title        string
	BackURL, BackLabel string
	// Section is the console's tab that it belongs to.
	Section string
	// Growing says that its run is going on, perhaps on another machine, so that it is live although nothing here holds it.
	Growing bool
	// Scripted is the note that its replies came from no model, if they did not.
	Scripted string

	run, resume string
}

// Serve shows a record at the request's own address, to which it adds only a query. New's handler serves its style and script.
func Serve(w http.ResponseWriter, r *http.Request, rec Record) {
	rec.serve(w, r, filepath.Dir(rec.Path), filepath.Base(rec.Path))
}

func (rec Record) serve(w http.ResponseWriter, r *http.Request, folder, name string) {
	file, err := runlist.Open(folder, name)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ENAMETOOLONG):
		area.Error(w, http.StatusNotFound, "No such run", "There is no record at "+filepath.Join(folder, name)+".")
		return
	case err != nil:
		unreadable(w, err)
		return
	}
	defer file.Close()
	if r.URL.Query().Has("download") {
		w.Header().Set("Content-Type", "application/jsonl")
		w.Header().Set("Content-Disposition", "attachment; filename="+record.FileName)
		http.ServeContent(w, r, "", time.Time{}, file)
		return
	}
	// The answer is written once the outline has been handed back, so that a slow reader holds up no other.
	var answer func()
	outlines.look(file, time.Now().Add(patience), func(o *outline, p progress) { answer = rec.answer(w, r, o, file, p) })
	answer()
}

func (rec Record) answer(w http.ResponseWriter, r *http.Request, o *outline, file *os.File, p progress) func() {
	p.live = p.live || rec.Growing
	query, l := r.URL.Query(), loader{o, file}
	seen, now := parseStamp(query.Get("since")), o.stamp(p)
	id := cmp.Or(query.Get("agent"), rootID)
	a := o.agents[id]
	number, notATurn := strconv.Atoi(query.Get("turn"))
	switch {
	case p.offset == 0:
		return func() { unreadable(w, cmp.Or(p.err, errors.New(record.FileName+" is empty"))) }
	case query.Has("since") && seen == now && now.state != live: // a live run's time goes on
		return func() { w.WriteHeader(http.StatusNoContent) }
	case query.Has("since") && (seen.began != now.began || seen.offset > now.offset):
		return func() { w.WriteHeader(http.StatusResetContent) }
	case p.behind && !query.Has("since") && (a == nil || notATurn == nil && a.number() < number || a.page(query, false) > len(a.entries)/entriesPerPage+1):
		// What is asked for lies further on.
		return func() {
			w.Header().Set("Refresh", "0")
			area.Error(w, http.StatusAccepted, "Reading the record", strconv.FormatInt(100*p.offset/p.size, 10)+"% has been read.")
		}
	case query.Has("image"):
		message, _ := l.message(query.Get("image"))
		return func() {
			if message.Image == nil || !slices.Contains(imageTypes, message.Image.MediaType) {
				area.Error(w, http.StatusNotFound, "No such image", "The record has no picture with that id.")
				return
			}
			w.Header().Set("Content-Type", message.Image.MediaType)
			_, _ = w.Write(message.Image.Data) // the reader has gone
		}
	case a == nil:
		return func() {
			area.Error(w, http.StatusNotFound, "No such agent", rec.Title+" has no agent "+strconv.Quote(id)+".")
		}
	case notATurn == nil:
		address := r.URL.EscapedPath() + a.find(number)
		return func() { http.Redirect(w, r, address, http.StatusSeeOther) }
	}
	view := l.run(a, query, p, seen)
	view.Title, view.Resume, view.Scripted = rec.Title, rec.resume, rec.Scripted
	if rec.run != "" {
		view.linkDiffs()
	}
	if query.Has("since") {
		return func() { area.Fragment(w, http.StatusOK, "run", view) }
	}
	return func() {
		area.Render(w, http.StatusOK, "run", page.Page{
			Title: rec.Title, Data: view, Scripts: scripts, Section: rec.Section,
			Crumbs: []page.Crumb{{Label: rec.BackLabel, URL: rec.BackURL}, {Label: cmp.Or(rec.run, rec.Title)}},
		})
	}
}

func unreadable(w http.ResponseWriter, err error) {
	area.Error(w, http.StatusUnprocessableEntity, "The record cannot be read", err.Error())
}

// words writes a status as a person would.
func words(status string) string { return strings.NewReplacer("_", " ", "-", " ").Replace(status) }

// amount has no sign, since prices may be in any currency.
func amount(cost *float64) string {
	if cost == nil {
		return "–"
	}
	return strconv.FormatFloat(*cost, 'f', 4, 64)
}
