package docs

import (
	"context"
	"slices"
	"strings"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/catalogue"
)

// promise is a module whose exports cost a compilation to learn.
type promise struct {
	key     string
	prose   catalogue.Prose
	style   language.ModuleStyle
	exports func(context.Context) ([]language.Export, error)
}

// Promise adds a module to the index, once a request could find something in it.
func (d *Docs) Promise(key, brief, detail string, style language.ModuleStyle, exports func(context.Context) ([]language.Export, error)) {
	d.promised = append(d.promised, promise{key, catalogue.Prose{Brief: brief, Detail: detail}, style, exports})
}

// IndexOf returns the index, with each promised module that a filter on modules could keep.
func (d *Docs) IndexOf(ctx context.Context, modules []string) (*Index, error) {
	x := d.index()
	for _, p := range slices.Clone(d.promised) {
		if len(modules) > 0 && !slices.ContainsFunc(modules, func(name string) bool { return strings.Contains(name, p.key) }) {
			continue
		}
		exports, err := p.exports(ctx)
		if err != nil {
			return nil, err
		}
		described := x.describe(&language.BuiltModule{Module: language.Module{Key: p.key}, Exports: exports}, p.style)
		described.Modules[0].Prose = p.prose
		x.loaded[p.key] = true
		x.Add(described)
		d.promised = slices.DeleteFunc(d.promised, func(other promise) bool { return other.key == p.key })
	}
	return x, nil
}

// IndexFor returns the index, with each promised module that could hold an entry of this name.
func (d *Docs) IndexFor(ctx context.Context, name string) (*Index, error) {
	if x := d.index(); x.byKey[name] != nil {
		return x, nil
	}
	return d.IndexOf(ctx, nil)
}
