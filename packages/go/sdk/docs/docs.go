// Package docs finds the functions and types that you can use, and puts away documentation that you have read.
package docs

import "gg/internal/wire"

// Kind is what a piece of documentation describes.
type Kind string

// The kinds of entry.
const (
	// A package.
	Module Kind = "module"
	// A function.
	Function Kind = "function"
	// A type.
	Type Kind = "type"
)

// Hit is one entry that a search of the documentation found.
type Hit struct {
	// Its qualified name, which opens its documentation.
	Key string
	// What it is.
	Kind Kind
	// The name of its package, such as `files`.
	Module string
	// Its name without the package.
	Name string
	// One line on what it is for.
	Summary string
	// A function's signature or a type's declaration, on one line. It is empty for a module.
	Signature string
}

// Page is one page of what a search of the documentation found.
type Page struct {
	// How many entries match, on all pages.
	Total int
	// How many were skipped before this page.
	Offset int
	// This page's entries, best first.
	Hits []Hit
}

// Filters says which documentation to search, and which page to return.
type Filters struct {
	// Keeps what is in any of these packages, given by name, such as `files`.
	Modules []string
	// Keeps the type of this name and the functions that use it.
	Type string
	// Keeps one kind of entry.
	Kind Kind
	// How many hits to skip.
	Offset int
	// The most hits to return. The default is 20.
	Limit int
}

// Search searches the documentation of all that you can call, and shows you each hit with its signature.
//
// Everyday words such as "grep" work, and the best match comes first. Filters alone list all that they
// keep. The hits replace the last search's in the view `search results`. To read one in full, pass its key to
// [views.OpenDocsView].
//
//	docs.Search("replace text")
//	docs.Search("", docs.Filters{Modules: []string{"views"}})
//
// It fails with [core.InvalidArgument] if there is neither a query nor a filter.
//
// Parameters:
//   - query: Words to look for, in any letter case. Part of a word matches too. It may be empty.
//   - filters: What to keep, and the page.
//
//gg:operation docs.search
func Search(query string, filters ...Filters) (Page, error) {
	f := wire.Options(filters)
	page, err := wire.DocsSearch(
		wire.Given(query), f.Modules, wire.Given(f.Type), wire.Given(string(f.Kind)), wire.Given(f.Offset), wire.Given(f.Limit))
	hits := wire.Each(page.Hits, func(h wire.DocsDocHit) Hit {
		return Hit{h.Key, Kind(h.Kind), h.Module, h.Name, h.Summary, h.Signature}
	})
	return Page{page.Total, page.Offset, hits}, err
}

// Close closes one documentation view, to free room in your context.
//
// The views of a function's types stay open.
//
// It returns how many views were closed, which is 0 if it was not open. It fails with [core.InvalidArgument] if the key
// is blank.
//
// Parameters:
//   - key: The name that the view was opened by.
//
//gg:operation docs.close
func Close(key string) (int, error) { return wire.DocsClose(key) }

// CloseAll closes every documentation view, and no view of another kind.
//
// It returns how many views were closed.
//
//gg:operation docs.close_all
func CloseAll() (int, error) { return wire.DocsCloseAll() }
