package docs

import (
	"fmt"
	"strings"

	"example.com/gg/internal/language/catalogue"
	"example.com/gg/internal/operation/apierror"
)

// ResultsLabel names the view that a search opens.
const ResultsLabel = "search results"

const (
	titleFunctions  = "Functions"
	titleParameters = "Parameters"
	titleMembers    = "Members"
	titleMethods    = "Member functions"
	titleDeclared   = "Types and values"
	titleUsedTypes  = "Types that the first hits use"
	titleImports    = "To import"
	titleNamedTypes = "Types that it names"
)

const loadedBrief = "Code loaded from a skill or a memory."

var groupTitles = map[Kind]string{KindModule: "Modules", KindFunction: titleFunctions, KindType: "Types"}

func docsHeading(key string) string { return "Documentation: " + key }

func resultsHeading(label string) string { return "View: " + label }

func whereItIs(e *entry) string {
	what := fmt.Sprintf("A %s in the module %s", e.kind, e.module.Path)
	switch {
	case e.loaded && e.kind != KindModule:
		return fmt.Sprintf("An export of the loaded module %s. A program writes it as %s, after this line:\n%s", e.module.Path, e.key, e.module.Import)
	case e.kind == KindModule:
		what = "The module " + e.module.Path
	case e.function != nil && e.function.Receiver != "":
		what = fmt.Sprintf("A member function of %s, in the module %s", e.function.Receiver, e.module.Path)
	}
	return fmt.Sprintf("%s, which needs this line:\n%s", what, e.module.Import)
}

func howItIsPassed(p catalogue.Parameter, field bool) string {
	notes := []string{p.Type}
	switch {
	case p.Default != "":
		notes = append(notes, "default "+p.Default)
	case p.Optional:
		notes = append(notes, "optional")
	}
	if p.Passed == catalogue.ByName && !field {
		notes = append(notes, "passed by name")
	}
	return strings.Join(notes, ", ")
}

func whatWasAsked(q Query) string {
	var parts []string
	if !blank(q.Text) {
		parts = append(parts, fmt.Sprintf("query %q", q.Text))
	}
	if len(q.Modules) > 0 {
		parts = append(parts, "modules "+strings.Join(q.Modules, ", "))
	}
	if !blank(q.Type) {
		parts = append(parts, "type "+q.Type)
	}
	if q.Kind != "" {
		parts = append(parts, "kind "+string(q.Kind))
	}
	return "Documentation search: " + strings.Join(parts, "; ")
}

func howMuchIsShown(page Page) string {
	last := page.Offset + uint32(len(page.Hits))
	switch {
	case page.Total == 0:
		return "Nothing matches."
	case len(page.Hits) == 0:
		return fmt.Sprintf("Showing 0 of %d: offset %d is past the end.", page.Total, page.Offset)
	case last < page.Total:
		return fmt.Sprintf("Showing %d-%d of %d. The next page is at offset %d.", page.Offset+1, last, page.Total, last)
	}
	return fmt.Sprintf("Showing %d-%d of %d.", page.Offset+1, last, page.Total)
}

func modulesAre(paths []string) string { return "The modules are " + strings.Join(paths, ", ") + "." }

func errTooLong(argument string, size int) error {
	return apierror.New(apierror.InvalidArgument, "the %s is %d bytes; the most is %d", argument, size, maxRequestBytes)
}

func errEmptySearch() error {
	return apierror.New(apierror.InvalidArgument, "a search needs a query, or a filter on modules, type or kind")
}

func errZeroLimit() error {
	return apierror.New(apierror.InvalidArgument, "the limit must be at least 1")
}

func errUnknownKind(kind Kind) error {
	return apierror.New(apierror.InvalidArgument, "the kind must be module, function or type, not %q", kind)
}

func errNotFound(name string, suggestions []string) error {
	if len(suggestions) == 0 {
		return apierror.New(apierror.NotFound, "there is no documentation for %q", name)
	}
	return apierror.New(apierror.NotFound, "there is no documentation for %q; did you mean %s?", name, strings.Join(suggestions, " or "))
}
