package console

import (
	"embed"
	"net/http"

	"example.com/gg/internal/ui/console/page"
	"example.com/gg/internal/ui/console/settings"
)

//go:embed home.html home.css
var files embed.FS

// home serves the first page, and answers for every address that no area has.
func (c *Console) home() http.Handler {
	area, mux := page.NewArea("home", files, nil), http.NewServeMux()
	area.Mount(mux)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		area.Render(w, http.StatusOK, "home", page.Page{Title: "Console", Data: struct {
			Sections []page.Section
			Options  Options
			Account  settings.Account
		}{page.Sections(), c.options, c.settings.Account()}})
	})
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		area.Error(w, http.StatusNotFound, "No such page", "The console has nothing at "+r.URL.Path+".")
	})
	return mux
}
