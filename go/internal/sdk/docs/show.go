package docs

import (
	"slices"

	"example.com/gg/internal/config"
	"example.com/gg/internal/sdk/argument"
	"example.com/gg/internal/sdk/views"
)

// ViewTypes says which of a function's types are shown with it.
type ViewTypes struct {
	Return, Parameters, Errors bool
}

// DefaultViewTypes are those of a default profile.
var DefaultViewTypes = ViewTypes(config.Default().DocViewTypes)

// Show returns the documentation view of each entry that goes by name, and after a function those of its types.
func (x *Index) Show(name string, types ViewTypes) ([]views.View, error) {
	if err := checkName("name", name); err != nil {
		return nil, err
	}
	found := x.resolve(name)
	if len(found) == 0 {
		return nil, errNotFound(name, x.suggest(name))
	}
	var shown []views.View
	for _, named := range found {
		for _, e := range append([]*entry{named}, x.visible(types.of(named))...) {
			if !slices.ContainsFunc(shown, func(v views.View) bool { return v.Label == e.key }) {
				shown = append(shown, views.View{Kind: views.KindDocs, Label: e.key, Heading: docsHeading(e.key), Body: x.render(e)})
			}
		}
	}
	return shown, nil
}

func (t ViewTypes) of(e *entry) (keys []string) {
	if e.function == nil {
		return nil
	}
	if t.Return {
		keys = append(keys, e.function.Returns...)
	}
	if t.Parameters {
		keys = append(keys, e.function.Types...)
	}
	if t.Errors {
		keys = append(keys, e.function.Throws...)
	}
	return keys
}

func checkName(what, name string) error {
	switch {
	case blank(name):
		return argument.Blank(what)
	case len(name) > maxRequestBytes:
		return errTooLong(what, len(name))
	}
	return nil
}
