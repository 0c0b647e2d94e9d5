package sandbox

import (
	"context"
	"fmt"
	"sync"
	"time"

	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation/apierror"
)

// RunOwn runs a program that gg wrote. The Observer does not see it, it needs no approval, no limit that was lowered for
// the model's programs binds it, and the language prepares each source once.
// Its failure is an error, and so is that of any call, caught or not.
func (s *Sandbox) RunOwn(ctx context.Context, source string) (*Outcome, error) {
	return s.runOwn(ctx, source, &s.options.Language.OwnPrograms)
}

// RunOwnOnce is RunOwn for a program that no other agent will run, so its preparation is not kept.
func (s *Sandbox) RunOwnOnce(ctx context.Context, source string) (*Outcome, error) {
	return s.runOwn(ctx, source, &sync.Map{})
}

func (s *Sandbox) runOwn(ctx context.Context, source string, cache *sync.Map) (*Outcome, error) {
	defer func(saved Options) { s.options = saved }(s.options)
	var calls failedCall
	s.options.Grants.Asked = nil
	s.options.Observer, s.options.Deadline = &calls, time.Time{}
	s.options.Limits = s.options.Limits.AtLeast(config.DefaultProgramLimits)

	outcome, err := s.run(ctx, language.Program{Source: source}, func(outcome *Outcome) (language.Prepared, error) { return s.prepareOnce(ctx, source, cache, outcome) })
	switch {
	case err != nil:
		return outcome, err
	case outcome.Failure != nil:
		return outcome, fmt.Errorf("%s: %s", outcome.Failure.Type, outcome.Failure.Text)
	}
	return outcome, calls.first
}

func (s *Sandbox) prepareOnce(ctx context.Context, source string, cache *sync.Map, outcome *Outcome) (language.Prepared, error) {
	if prepared, ok := cache.Load(source); ok {
		return prepared.(language.Prepared), nil
	}
	prepared, err := s.prepare(ctx, language.Program{Source: source}, outcome)
	if err == nil && outcome.Failure == nil {
		cache.Store(source, prepared)
	}
	return prepared, err
}

// failedCall is an Observer that keeps the first failure.
type failedCall struct{ first error }

func (*failedCall) Started() error             { return nil }
func (*failedCall) Called(string, []any) error { return nil }

func (f *failedCall) Returned(id string, failure *apierror.Error) error {
	if failure != nil && f.first == nil {
		f.first = fmt.Errorf("%s failed: %w", id, failure)
	}
	return nil
}
