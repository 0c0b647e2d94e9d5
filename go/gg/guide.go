package gg

import (
	"cmp"
	"context"

	"example.com/gg/internal/executor/prompt"
	"example.com/gg/internal/sdk/docs"
)

// Language returns the id of the sandbox's language.
func (s *Sandbox) Language() string { return s.spec.Sandbox.Language.ID }

// Guide tells a model that is not gg's how to write a program for this sandbox: its language, limits and modules.
func (s *Sandbox) Guide() (string, error) { return prompt.Guide(s.spec.Facts()) }

// ShortGuide is Guide in at most limit characters, and says whether that is the whole of it. A shortened one names the
// outside tools, skills and modules without describing them.
func (s *Sandbox) ShortGuide(limit int) (guide string, whole bool, err error) {
	return prompt.ShortGuide(s.spec.Facts(), limit)
}

// SearchDocs searches what this sandbox's programs may use, with its tools and its loaded code. It ignores the
// query's Language, opens no view, and waits for no program.
func (s *Sandbox) SearchDocs(ctx context.Context, query DocsQuery) (DocsPage, error) {
	if err := cmp.Or(context.Cause(s.life), ctx.Err()); err != nil {
		return DocsPage{}, err
	}
	index, err := s.documentation().IndexOf(ctx, query.Modules)
	if err != nil {
		return DocsPage{}, docsUsageError(err)
	}
	return searchIndex(index, query)
}

// ShowDocs returns the entries that go by name, among those that SearchDocs can find.
func (s *Sandbox) ShowDocs(ctx context.Context, name string) ([]Documentation, error) {
	if err := cmp.Or(context.Cause(s.life), ctx.Err()); err != nil {
		return nil, err
	}
	index, err := s.documentation().IndexFor(ctx, name)
	if err != nil {
		return nil, docsUsageError(err)
	}
	return showEntries(index, name)
}

// documentation returns a copy for one reader.
func (s *Sandbox) documentation() *docs.Docs {
	copied := s.inner.Box.Docs().Copy()
	for _, module := range s.spec.Tools {
		module.Document(copied, s.spec.Sandbox)
	}
	return copied
}
