package reference

import (
	"net/http"
	"slices"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/catalogue"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/text/nearest"
	"example.com/gg/internal/ui/console/page"
)

// summary is an operation in no one language. Its brief is that of the first arm.
type summary struct {
	ID, Brief string
	// Capability is what grants it, if one does.
	Capability operation.Capability
}

func summarise(row operation.Row) summary {
	s := summary{ID: row.ID}
	s.Capability, _ = row.Gate.(operation.Capability)
	if binding := registry.All()[0].Catalogue().Binding(row.ID); binding != nil {
		s.Brief = binding.Brief
	}
	return s
}

func (x reference) operations(w http.ResponseWriter, _ *http.Request) {
	type group struct {
		Module     string
		Operations []summary
	}
	var groups []*group
	for _, row := range operation.Table {
		if len(groups) == 0 || groups[len(groups)-1].Module != row.Module() {
			groups = append(groups, &group{Module: row.Module()})
		}
		last := groups[len(groups)-1]
		last.Operations = append(last.Operations, summarise(row))
	}
	x.render(w, http.StatusOK, "operations", "Operations", struct {
		Frame  frame
		Groups []*group
	}{x.together(atTop), groups})
}

// binding is one arm's column. Its Function is nil if the arm does not bind the operation.
type binding struct {
	Arm      *language.Registered
	Import   string
	Function *function
}

func (x reference) operation(w http.ResponseWriter, r *http.Request) {
	id, ids := r.PathValue("operation"), operation.IDs()
	at := slices.Index(ids, id)
	if at < 0 {
		x.area.Error(w, http.StatusNotFound, "No such operation", nearest.Unknown("operation", id, ids).Error())
		return
	}
	row, _ := operation.Find(id)
	view := struct {
		Frame          frame
		Operation      summary
		Previous, Next string
		Bindings       []binding
	}{Frame: x.together(func(*language.Registered) string { return row.Module() + "#" + id }), Operation: summarise(row)}
	if at > 0 {
		view.Previous = ids[at-1]
	}
	if at+1 < len(ids) {
		view.Next = ids[at+1]
	}
	for _, arm := range registry.All() {
		view.Bindings = append(view.Bindings, bind(arm, id))
	}
	x.area.Render(w, http.StatusOK, "operation", page.Page{Title: id, Wide: true, Scripts: []string{"reference.js"}, Data: view})
}

func bind(arm *language.Registered, id string) binding {
	b, sdk := binding{Arm: arm}, arm.Catalogue()
	if f := sdk.Binding(id); f != nil {
		b.Function = new(newFunction(arm, *f))
		if at := slices.IndexFunc(sdk.Modules, func(m catalogue.Module) bool { return m.ID == f.Module }); at >= 0 {
			b.Import = sdk.Modules[at].Import
		}
	}
	return b
}
