// Package page is what the console's areas share: the layout, the style, and the display of code and prose.
package page

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"example.com/gg/internal/base/version"
	"example.com/gg/internal/ui/terminal"
)

//go:embed layout.html calls.html holds.html base.css icon.svg page.js
var shared embed.FS

// Section is an area as the navigation names it.
type Section struct{ ID, Title, Summary string }

// Sections lists the areas. Each is served under /ID/.
func Sections() []Section {
	return []Section{
		{"reference", "Reference", "Search each language's SDK, and see one operation in all of them."},
		{"playground", "Playground", "Write a program, run it in the sandbox, and read what a model would."},
		{"profile", "Profile", "Choose a language, grants and limits, and see the prompt that they make."},
		{"runs", "Runs", "Follow a run, live or finished: each turn's program, calls and views."},
		{"studies", "Studies", "Compare languages and models, from the pass rates down to each trial."},
	}
}

// Page is what the layout needs to know of a page.
type Page struct {
	Title string
	// Section is the id of the tab to light. The default is the area's own.
	Section string
	// Crumbs are the pages above this one, outermost first.
	Crumbs []Crumb
	// Scripts name files of the area, which load as modules.
	Scripts []string
	// Wide lets the page use the whole window.
	Wide bool
	// Data is the dot of the page's template.
	Data any
}

// Crumb is a link to a page above this one.
type Crumb struct{ Label, URL string }

// Area is one part of the console, with its templates, styles and scripts.
type Area struct {
	id        string
	files     fs.FS
	templates func() (*template.Template, error)
}

// NewArea takes the .html, .css and .js files at the top of files. It reads none until a page is asked for.
func NewArea(id string, files fs.FS, funcs template.FuncMap) *Area {
	return &Area{id: id, files: files, templates: sync.OnceValues(func() (*template.Template, error) {
		layout, err := template.New(id).Funcs(helpers()).Funcs(funcs).ParseFS(shared, "*.html")
		if err != nil {
			return nil, err
		}
		return layout.ParseFS(files, "*.html")
	})}
}

// Mount serves the area's styles and scripts under /ID/assets/.
func (a *Area) Mount(mux *http.ServeMux) { mux.Handle("GET "+a.assets()+"{file}", assets(a.files)) }

// MountShared serves the files that every page loads.
func MountShared(mux *http.ServeMux) {
	mux.Handle("GET /assets/{file}", assets(shared))
}

func (a *Area) assets() string { return "/" + a.id + "/assets/" }

func assets(files fs.FS) http.Handler {
	// The host's own table of types may lack these, or be wrong.
	types := map[string]string{".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml"}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.PathValue("file")
		data, err := fs.ReadFile(files, name)
		if err != nil || types[path.Ext(name)] == "" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", types[path.Ext(name)])
		_, _ = w.Write(data) // the reader has gone
	})
}

// Render sends the named template inside the layout.
func (a *Area) Render(w http.ResponseWriter, status int, name string, p Page) {
	body, err := a.HTML(name, p.Data)
	if err != nil {
		failed(w, err)
		return
	}
	p.Section = cmp.Or(p.Section, a.id)
	styles, _ := fs.Glob(a.files, "*.css") // the pattern is well formed
	a.Fragment(w, status, "page/layout", struct {
		Page
		Body            template.HTML
		Sections        []Section
		Styles          []string
		Assets, Version string
	}{p, body, Sections(), styles, a.assets(), version.Number})
}

// Fragment sends the named template alone, for a script to put in a page.
func (a *Area) Fragment(w http.ResponseWriter, status int, name string, data any) {
	html, err := a.HTML(name, data)
	if err != nil {
		failed(w, err)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = w.Write([]byte(legible(string(html)))) // the reader has gone
}

// legible spells out control characters, which a browser would hide, or obey by reversing the text after them.
// It leaves a textarea alone, since that is sent back.
func legible(html string) string {
	before, rest, found := strings.Cut(html, "<textarea")
	if !found {
		return terminal.Printable(html)
	}
	typed, after, _ := strings.Cut(rest, "</textarea>")
	return terminal.Printable(before) + "<textarea" + typed + "</textarea>" + legible(after)
}

// HTML executes the named template.
func (a *Area) HTML(name string, data any) (template.HTML, error) {
	templates, err := a.templates()
	if err != nil {
		return "", err
	}
	var out bytes.Buffer
	if err := templates.ExecuteTemplate(&out, name, data); err != nil {
		return "", err
	}
	return template.HTML(out.String()), nil
}

// Error sends a page that says what went wrong.
func (a *Area) Error(w http.ResponseWriter, status int, title, message string) {
	a.Render(w, status, "page/error", Page{Title: title, Data: struct {
		Status         int
		Title, Message string
	}{status, title, message}})
}

func failed(w http.ResponseWriter, err error) {
	http.Error(w, "gg could not make this page: "+err.Error(), http.StatusInternalServerError)
}
