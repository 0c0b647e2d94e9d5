// Package profile is the console's editor of a configuration file.
package profile

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"example.com/gg/gg"
	"example.com/gg/internal/config"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/ui/console/page"
	"example.com/gg/internal/ui/console/settings"
)

//go:embed *.html *.css profile.js
var files embed.FS

var area = page.NewArea("profile", files, nil)

type editor struct {
	// options are those that the console started with, and held is what the playground runs under now.
	options gg.Options
	held    *settings.Held
	// saving makes a check of the file and its replacement one step.
	saving sync.Mutex
}

// New serves /profile/. It edits the options' Config, or else gg.yaml in the workspace, and starts at their Profile.
func New(held *settings.Held) http.Handler {
	options, _ := held.Options() // a file that is absent is this page's to make
	e := &editor{options: options, held: held}
	mux := http.NewServeMux()
	area.Mount(mux)
	mux.HandleFunc("GET /profile/{$}", e.serve)
	mux.HandleFunc("POST /profile/{$}", e.serve)
	return mux
}

// view is what the page shows.
type view struct {
	*draft
	Path, Revision string
	// Named says that the console was given the file, and Flags are those that make gg use the profile.
	Named, Exists bool
	Flags         string
	// Followed says that a save will reach the playground, which runs as the profile Played.
	Followed bool
	Played   string
	Account  settings.Account
	// Sent says that the form holds what was sent, rather than what the file gives.
	Sent, Saved bool
	// Stale says that the file is no longer the one that the form was made from.
	Stale   bool
	Failure string
}

func (e *editor) serve(w http.ResponseWriter, r *http.Request) {
	if err := r.ParseForm(); err != nil {
		area.Error(w, http.StatusBadRequest, "The form cannot be read", err.Error())
		return
	}
	workspace, err := config.Workspace(e.options.Workspace)
	if err != nil {
		area.Error(w, http.StatusConflict, "There is no workspace", err.Error())
		return
	}
	saves := r.PostForm.Get("action") == "save"
	if saves {
		e.saving.Lock()
		defer e.saving.Unlock()
	}
	v, err := e.open(workspace, r.URL.Query())
	if err != nil {
		area.Render(w, http.StatusConflict, "unreadable", page.Page{Title: "Profile", Data: err.Error()})
		return
	}
	v.apply(r.Context(), r.PostForm)
	status := http.StatusOK
	if v.Sent = r.Method == http.MethodPost; v.Sent {
		// A file that already holds all of the form is no conflict: the second click of a double click finds it so.
		if sent := r.PostForm.Get("revision"); sent != v.Revision && (!saves || v.Changed() || !v.Valid()) {
			v.Stale, v.Revision = true, sent
		}
	} else {
		v.Saved = r.Form.Get("saved") == v.Revision
	}
	if saves {
		if status = e.save(v); status == http.StatusSeeOther {
			http.Redirect(w, r, "/profile/?"+url.Values{"profile": {v.Name}, "saved": {v.Revision}}.Encode(), status)
			return
		}
	}
	area.Render(w, status, "editor", page.Page{Title: "Profile", Data: v, Scripts: []string{"profile.js"}, Wide: true})
}

func (e *editor) open(workspace string, query url.Values) (*view, error) {
	v := &view{Named: e.options.Config != "", Path: cmp.Or(e.options.Config, filepath.Join(workspace, "gg.yaml"))}
	if absolute, err := filepath.Abs(v.Path); err == nil {
		v.Path = absolute
	}
	f, err := readFile(v.Path, v.Named)
	if err != nil {
		return nil, err
	}
	v.Exists, v.Revision, v.Flags = f.exists, f.revision(), "--config "+shell.Word(v.Path)
	v.Followed, v.Played = e.held.Holds(f.text), e.options.Profile
	name := e.options.Profile
	if query.Has("profile") {
		name = query.Get("profile")
	} else if query.Has("new") {
		name = strings.TrimSpace(query.Get("new"))
	}
	if name != "" {
		v.Flags += " --profile " + shell.Word(name)
	}
	if v.draft, err = newDraft(f, e.held.Base, workspace, name); err == nil {
		v.Account = e.held.Account()
		v.Form.noteFlags(v.Account.Beating)
	}
	return v, err
}

// save returns the response's status, and leaves in v why it did not save.
func (e *editor) save(v *view) int {
	if v.Stale {
		return http.StatusConflict
	}
	if !v.Valid() {
		v.Failure = "Nothing was saved, because gg would refuse these settings."
		return http.StatusUnprocessableEntity
	}
	revision, err := v.file.save(v.text)
	if v.Stale = errors.Is(err, errChanged); err == nil {
		e.held.Edited(v.Path, v.file.text, v.text)
		v.Revision = revision
		return http.StatusSeeOther
	}
	if !v.Stale {
		v.Failure = fmt.Sprintf("Cannot save %s: %v", v.Path, err)
	}
	return http.StatusConflict
}
