// Package docs is the host side of the docs module and of documentation views: how a model learns the SDK.
package docs

import (
	"context"
	"sync"
	"sync/atomic"

	"example.com/gg/internal/sdk/views"
	"example.com/gg/internal/text/excerpt"
)

// Docs is one agent's documentation. It is not safe for concurrent use, but for Copy.
type Docs struct {
	index    func() *Index
	views    *views.Views
	types    ViewTypes
	promised []promise

	newIndex func() *Index
	// loaded is the loaded modules, in order. It is replaced, and never changed.
	loaded atomic.Pointer[[]loadedModule]
}

// New shows documentation in open. It calls index on first need, since most programs read none.
func New(index func() *Index, open *views.Views, types ViewTypes) *Docs {
	d := &Docs{index: sync.OnceValue(index), newIndex: index, views: open, types: types}
	d.loaded.Store(new([]loadedModule))
	return d
}

// Copy returns the SDK's and the loaded modules' documentation as it is now, even while a program runs. It has no views.
func (d *Docs) Copy() *Docs {
	copied := New(d.newIndex, nil, d.types)
	for _, each := range *d.loaded.Load() {
		copied.index().load(each)
	}
	return copied
}

// Index returns the agent's own index, to add modules to or remove them from.
func (d *Docs) Index() *Index { return d.index() }

// Search returns a page of hits, and shows it in place of the last search's.
func (d *Docs) Search(ctx context.Context, query *string, modules []string, typeName *string, kind *Kind, offset, limit *uint32) (Page, error) {
	q := Query{
		Text: or(query, ""), Modules: modules, Type: or(typeName, ""), Kind: or(kind, ""),
		Offset: or(offset, 0), Limit: or(limit, DefaultLimit),
	}
	x, err := d.IndexOf(ctx, modules)
	if err != nil {
		return Page{}, err
	}
	page, err := x.Search(q)
	if err != nil {
		return Page{}, err
	}
	body := excerpt.Middle(x.Results(q, page), views.MaxBodyBytes/2)
	return page, d.views.Put(views.View{
		Kind: views.KindSearch, Label: ResultsLabel, Heading: resultsHeading(ResultsLabel), Body: body,
	})
}

func or[T any](option *T, fallback T) T {
	if option == nil {
		return fallback
	}
	return *option
}

// OpenDocsView shows an entry and its types, but for those that are open already with the same text.
func (d *Docs) OpenDocsView(ctx context.Context, name string) error {
	if _, err := d.IndexFor(ctx, name); err != nil {
		return err
	}
	return d.open(name, d.types)
}

func (d *Docs) open(name string, types ViewTypes) error {
	shown, err := d.index().Show(name, types)
	if err != nil {
		return err
	}
	for _, view := range shown {
		if d.views.Holds(view) {
			continue
		}
		// Outdated documentation would mislead, so it leaves the window rather than staying as history.
		d.views.Remove(view.Kind, view.Label)
		if err := d.views.Put(view); err != nil {
			return err
		}
	}
	return nil
}

// Close closes the documentation views that go by key, and counts them. Those of a function's types stay.
func (d *Docs) Close(_ context.Context, key string) (uint32, error) {
	if err := checkName("key", key); err != nil {
		return 0, err
	}
	// A view can outlast its entry.
	return d.close(append(keysOf(d.index().resolve(key)), key)), nil
}

// CloseAll closes every documentation view, and counts them.
func (d *Docs) CloseAll(context.Context) (uint32, error) {
	return d.close(d.views.Labels(views.KindDocs)), nil
}

func (d *Docs) close(keys []string) (closed uint32) {
	for _, key := range keys {
		closed += uint32(d.views.Remove(views.KindDocs, key))
	}
	return closed
}
