// Package reference is the console's SDK reference: each arm's catalogue, its search, and one operation in every arm.
package reference

import (
	"embed"
	"html/template"
	"net/http"
	"slices"
	"strings"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/catalogue"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/text/nearest"
	"example.com/gg/internal/ui/console/page"
	"example.com/gg/internal/ui/console/settings"
)

//go:embed reference.html reference.css reference.js
var files embed.FS

type reference struct {
	area     *page.Area
	settings *settings.Held
}

// preferred is the language that the reference opens in, and that a page of every language searches.
func (x reference) preferred() *language.Registered {
	id, _ := x.settings.Language() // the console has started with them, and saves none that gg refuses
	arm, _ := registry.Lookup(id)
	return arm
}

// New serves /reference/.
func New(held *settings.Held) http.Handler {
	x := reference{area: page.NewArea("reference", files, template.FuncMap{"anchor": anchor, "local": local}), settings: held}
	mux := http.NewServeMux()
	x.area.Mount(mux)
	mux.HandleFunc("GET /reference/{$}", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "/reference/"+x.preferred().ID+"/", http.StatusFound)
	})
	mux.HandleFunc("GET /reference/{language}/{$}", x.inLanguage(x.overview))
	mux.HandleFunc("GET /reference/{language}/{module}", x.inLanguage(x.module))
	mux.HandleFunc("GET /reference/operations/{$}", x.operations)
	mux.HandleFunc("GET /reference/operations/{operation}", x.operation)
	mux.HandleFunc("/reference/", func(w http.ResponseWriter, r *http.Request) {
		x.area.Error(w, http.StatusNotFound, "No such page", "The reference has nothing at "+r.URL.Path+".")
	})
	return mux
}

// frame is what surrounds each page: the picker and the search box, and for one language its modules.
type frame struct {
	// Arm is nil on a page that holds every language.
	Arm *language.Registered
	// Searched is the language of the search box.
	Searched *language.Registered
	// Module is the id of the module in view.
	Module string
	Query  string
	// Picks are this page's counterparts.
	Picks []pick
}

type pick struct {
	Label, URL string
	Current    bool
}

// newFrame links each arm to the path that place gives below its own, and "Side by side" to together.
func newFrame(arm *language.Registered, together string, place func(*language.Registered) string) frame {
	f := frame{Arm: arm, Searched: arm}
	for _, other := range registry.All() {
		f.Picks = append(f.Picks, pick{other.Name, "/reference/" + other.ID + "/" + place(other), other == arm})
	}
	f.Picks = append(f.Picks, pick{"Side by side", "/reference/operations/" + together, arm == nil})
	return f
}

// together is the frame of a page that holds every language.
func (x reference) together(place func(*language.Registered) string) frame {
	f := newFrame(nil, "", place)
	f.Searched = x.preferred()
	return f
}

func atTop(*language.Registered) string { return "" }

func (x reference) inLanguage(serve func(http.ResponseWriter, *http.Request, *language.Registered)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		arm, err := registry.Lookup(r.PathValue("language"))
		if err != nil {
			x.area.Error(w, http.StatusNotFound, "No such language", err.Error())
			return
		}
		x.settings.Pick(arm.ID)
		serve(w, r, arm)
	}
}

func (x reference) render(w http.ResponseWriter, status int, name, title string, data any) {
	x.area.Render(w, status, name, page.Page{Title: title, Scripts: []string{"reference.js"}, Data: data})
}

func (x reference) overview(w http.ResponseWriter, r *http.Request, arm *language.Registered) {
	if strings.TrimSpace(r.URL.Query().Get("q")) != "" {
		x.search(w, r, arm)
		return
	}
	x.render(w, http.StatusOK, "overview", arm.Name+" reference", newFrame(arm, "", atTop))
}

func (x reference) module(w http.ResponseWriter, r *http.Request, arm *language.Registered) {
	id, sdk := r.PathValue("module"), arm.Catalogue()
	var known []string
	for _, m := range sdk.Modules {
		known = append(known, m.ID)
	}
	at := slices.Index(known, id)
	if at < 0 {
		x.area.Error(w, http.StatusNotFound, "No such module", nearest.Unknown("module", id, known).Error())
		return
	}
	view := struct {
		Frame     frame
		Module    catalogue.Module
		Functions []function
		Types     []declared
	}{Frame: newFrame(arm, "#"+id, func(*language.Registered) string { return id }), Module: sdk.Modules[at]}
	view.Frame.Module = id
	for _, f := range sdk.Functions {
		if f.Module == id {
			view.Functions = append(view.Functions, newFunction(arm, f))
		}
	}
	for _, t := range sdk.Types {
		if t.Module == id {
			view.Types = append(view.Types, newDeclared(arm, t))
		}
	}
	x.render(w, http.StatusOK, "module", view.Module.Path+" · "+arm.Name, view)
}
