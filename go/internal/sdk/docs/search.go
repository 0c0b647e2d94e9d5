package docs

import (
	"slices"
	"strings"
)

const (
	// DefaultLimit is the hits on one page, and LongPage the most that gg itself shows at once.
	DefaultLimit = 20
	LongPage     = 100
	// maxRequestBytes bounds a name, or a query with its filters.
	maxRequestBytes = 2048
)

// Query is one search. Its filters combine.
type Query struct {
	Text string
	// Modules are ids or paths, any of which may match.
	Modules []string
	// Type keeps one type and the functions that use it.
	Type string
	Kind Kind
	// Offset is how many hits to skip.
	Offset, Limit uint32
}

// Hit is the WIT record doc-hit.
type Hit struct {
	Key     string
	Kind    Kind
	Module  string
	Name    string
	Summary string
	// Signature is a function's, or a type's declaration, on one line.
	Signature string
}

// Page is the WIT record doc-page.
type Page struct {
	Total  uint32
	Offset uint32
	Hits   []Hit
}

// Search returns one page of the matches, best first.
func (x *Index) Search(q Query) (Page, error) {
	if err := q.validate(); err != nil {
		return Page{}, err
	}
	types, matches := x.resolve(q.Type), x.entries
	if !blank(q.Text) {
		matches = x.rank(q.Text)
	}
	matches = slices.DeleteFunc(slices.Clone(matches), func(e *entry) bool { return !q.keeps(e, types) })
	page := Page{Total: uint32(len(matches)), Offset: q.Offset, Hits: []Hit{}}
	matches = matches[min(q.Offset, page.Total):]
	for _, m := range matches[:min(len(matches), int(q.Limit))] {
		page.Hits = append(page.Hits, Hit{Key: m.key, Kind: m.kind, Module: m.module.ID, Name: m.name, Summary: m.Brief, Signature: m.code()})
	}
	return page, nil
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

func (q Query) validate() error {
	switch size := len(q.Text) + len(q.Type) + len(strings.Join(q.Modules, " ")); {
	case size > maxRequestBytes:
		return errTooLong("search", size)
	case q.Kind != "" && !slices.Contains(kinds, q.Kind):
		return errUnknownKind(q.Kind)
	case blank(q.Text) && len(q.Modules) == 0 && blank(q.Type) && q.Kind == "":
		return errEmptySearch()
	case q.Limit == 0:
		return errZeroLimit()
	}
	return nil
}

// keeps applies the filters. types is what q.Type names.
func (q Query) keeps(e *entry, types []*entry) bool {
	switch {
	case q.Kind != "" && e.kind != q.Kind:
		return false
	case len(q.Modules) > 0 && !slices.Contains(q.Modules, e.module.ID) && !slices.Contains(q.Modules, e.module.Path):
		return false
	case blank(q.Type):
		return !e.indirect
	}
	return slices.ContainsFunc(types, func(t *entry) bool {
		return t.kind == KindType && (t == e || e.function != nil && (e.function.Receiver == t.key || slices.Contains(typesOf(e.function), t.key)))
	})
}
