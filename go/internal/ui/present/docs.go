package present

import (
	"context"
	"strings"

	"example.com/gg/gg"
	"example.com/gg/internal/sdk/docs"
	"example.com/gg/internal/text/excerpt"
)

// Search is the arguments of a search of the documentation.
type Search struct {
	Query  string `json:"query"`
	Module string `json:"module"`
	Offset uint32 `json:"offset"`
	Limit  uint32 `json:"limit"`
}

// In searches a sandbox's documentation. With no query and no module, it lists the modules.
func (s Search) In(ctx context.Context, box *gg.Sandbox, budget int) (gg.DocsPage, error) {
	query := gg.DocsQuery{Text: s.Query, Offset: s.Offset, Limit: s.Limit}
	if s.Module != "" {
		query.Modules = []string{s.Module}
	} else if strings.TrimSpace(s.Query) == "" {
		query.Kind = string(docs.KindModule)
	}
	page, err := box.SearchDocs(ctx, query)
	page.Text = shorten(excerpt.Valid(page.Text), budget)
	return page, err
}

// Read returns the entries that go by a key, or with no key the guide.
func Read(ctx context.Context, box *gg.Sandbox, key string, budget int) (string, error) {
	if key == "" {
		guide, err := box.Guide()
		return shorten(excerpt.Valid(guide), budget), err
	}
	entries, err := box.ShowDocs(ctx, key)
	sections := make([]section, len(entries))
	for i, entry := range entries {
		sections[i] = section{entry.Key, entry.Text}
	}
	return fit(sections, budget), err
}
