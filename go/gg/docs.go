package gg

import (
	"cmp"
	"errors"

	"example.com/gg/internal/config"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/sdk/docs"
)

// DefaultDocsLimit is how many hits a page holds.
const DefaultDocsLimit = docs.DefaultLimit

// DocsQuery is a search of one language's SDK. It needs Text or a filter, and its filters combine.
type DocsQuery struct {
	// Language is an id. The default is that of a profile.
	Language string
	Text     string
	// Modules are ids or paths, any of which may match.
	Modules []string
	// Type keeps one type and the functions that use it.
	Type string
	// Kind is module, function or type.
	Kind string
	// Offset is how many hits to skip. A Limit of 0 means DefaultDocsLimit.
	Offset, Limit uint32
}

// DocsPage is one page of hits, best first. Its JSON form is what `gg docs search --json` prints.
type DocsPage struct {
	Total  uint32    `json:"total"`
	Offset uint32    `json:"offset"`
	Hits   []DocsHit `json:"hits"`
	// Text is the page as a model would read it.
	Text string `json:"-"`
}

// DocsHit is a module, a function or a type. ShowDocs takes its Key.
type DocsHit struct {
	Key     string `json:"key"`
	Kind    string `json:"kind"`
	Module  string `json:"module"`
	Name    string `json:"name"`
	Summary string `json:"summary"`
	// Signature is a function's, or a type's declaration, on one line.
	Signature string `json:"signature"`
}

// Documentation is one entry as a model would read it.
type Documentation struct {
	Key  string `json:"key"`
	Text string `json:"text"`
}

// SearchDocs searches as docs.search does, for an agent that is granted everything.
func SearchDocs(query DocsQuery) (DocsPage, error) {
	index, err := wholeIndex(query.Language)
	if err != nil {
		return DocsPage{}, err
	}
	return searchIndex(index, query)
}

func searchIndex(index *docs.Index, query DocsQuery) (DocsPage, error) {
	q := docs.Query{
		Text: query.Text, Modules: query.Modules, Type: query.Type, Kind: docs.Kind(query.Kind),
		Offset: query.Offset, Limit: cmp.Or(query.Limit, docs.DefaultLimit),
	}
	found, err := index.Search(q)
	if err != nil {
		return DocsPage{}, docsUsageError(err)
	}
	page := DocsPage{Total: found.Total, Offset: found.Offset, Hits: []DocsHit{}, Text: index.Results(q, found)}
	for _, hit := range found.Hits {
		page.Hits = append(page.Hits, DocsHit{
			Key: hit.Key, Kind: string(hit.Kind), Module: hit.Module, Name: hit.Name, Summary: hit.Summary, Signature: hit.Signature,
		})
	}
	return page, nil
}

// ShowDocs returns what views.open_docs_view shows by default: each entry that goes by name, and the types that it returns.
// An empty languageID means a profile's default.
func ShowDocs(languageID, name string) ([]Documentation, error) {
	index, err := wholeIndex(languageID)
	if err != nil {
		return nil, err
	}
	return showEntries(index, name)
}

func showEntries(index *docs.Index, name string) ([]Documentation, error) {
	shown, err := index.Show(name, docs.DefaultViewTypes)
	if err != nil {
		return nil, docsUsageError(err)
	}
	entries := make([]Documentation, len(shown))
	for i, view := range shown {
		entries[i] = Documentation{Key: view.Label, Text: view.Body}
	}
	return entries, nil
}

func wholeIndex(languageID string) (*docs.Index, error) {
	arm, err := lookup(cmp.Or(languageID, config.Default().Language))
	if err != nil {
		return nil, err
	}
	return docs.NewIndex(arm.Catalogue(), func(string) bool { return true }), nil
}

func docsUsageError(err error) error {
	if failure, ok := errors.AsType[*apierror.Error](err); ok {
		return &UsageError{errors.New(failure.Message)}
	}
	return err
}
