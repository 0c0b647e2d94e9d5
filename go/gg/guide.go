package gg

import (
	"context"

	"example.com/gg/internal/executor/prompt"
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
// query's Language, opens no view, and waits for any program that is running.
func (s *Sandbox) SearchDocs(ctx context.Context, query DocsQuery) (DocsPage, error) {
	if err := s.lock(ctx); err != nil {
		return DocsPage{}, err
	}
	defer s.unlock()
	index, err := s.inner.Box.Docs().IndexOf(ctx, query.Modules)
	if err != nil {
		return DocsPage{}, docsUsageError(err)
	}
	return searchIndex(index, query)
}

// ShowDocs returns the entries that go by name, among those that SearchDocs can find.
func (s *Sandbox) ShowDocs(ctx context.Context, name string) ([]Documentation, error) {
	if err := s.lock(ctx); err != nil {
		return nil, err
	}
	defer s.unlock()
	index, err := s.inner.Box.Docs().IndexFor(ctx, name)
	if err != nil {
		return nil, docsUsageError(err)
	}
	return showEntries(index, name)
}
