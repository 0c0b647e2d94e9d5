package gg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sdk/views"
)

// keptTurns is how many turns' views stay open in a Sandbox, where no model's window bounds them.
const keptTurns = 100

// ErrClosed is the error of a Sandbox after Close.
var ErrClosed = errors.New("the sandbox is closed")

// Sandbox runs programs as consecutive turns of one agent. It is safe for concurrent use, and runs one at a time.
// Separate sandboxes run side by side.
type Sandbox struct {
	// busy holds a token while inner is in use, and life ends with Close.
	busy  chan struct{}
	life  context.Context
	end   context.CancelCauseFunc
	close sync.Once

	options Options
	spec    *executor.Spec
	host    executor.Host
	inner   *executor.Executor
	outside *executor.Outside
	calls   callList
	turn    int
	// pinned holds the pinned state as it was last reported.
	pinned map[string]string
}

// NewSandbox opens a sandbox, which the caller must Close.
func NewSandbox(options Options) (*Sandbox, error) {
	return NewSandboxContext(context.Background(), options)
}

// NewSandboxContext is NewSandbox, but gives up if ctx ends while MCP servers start. The sandbox outlasts ctx.
func NewSandboxContext(ctx context.Context, options Options) (*Sandbox, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	libraries, librariesErr := options.servers()
	settings, host, err := options.alone()
	if err = errors.Join(err, librariesErr); err != nil {
		return nil, &UsageError{err}
	}
	return newSandbox(ctx, options, settings, host, &executor.Outside{Libraries: libraries})
}

// alone returns the profile and the host of a sandbox that has no model.
func (o Options) alone() (_ config.Profile, host executor.Host, err error) {
	host.Workspace, err = config.Workspace(o.Workspace)
	settings, settingsErr := o.settings()
	err = errors.Join(settingsErr, err, settings.Enforceable())
	host.Confinement, host.Approve = settings.Policy(), o.Approve
	allowed, _ := capabilityNames(slices.Concat(o.Allow, o.Ask), operation.Askable())
	for _, c := range operation.Capabilities() {
		switch {
		case c.NeedsAgents() && slices.Contains(allowed, string(c)):
			err = cmp.Or(err, fmt.Errorf("the capability %s needs a model, so only a run can have it", c))
		case c.NeedsAgents():
			// A file that `gg run` shares may allow it, but there is no model here to give another agent.
			settings.Deny = append(settings.Deny, string(c))
		case c != operation.Shell && c != operation.Compaction:
			host.Defaults = append(host.Defaults, c)
		}
	}
	return settings.Profile, host, err
}

func newSandbox(ctx context.Context, options Options, settings config.Profile, host executor.Host, outside *executor.Outside) (_ *Sandbox, err error) {
	defer func() {
		if err != nil {
			outside.Close()
		}
	}()
	s := &Sandbox{busy: make(chan struct{}, 1), options: options, host: host, outside: outside, pinned: map[string]string{}}
	if s.spec, err = executor.Resolve(settings, host); err == nil {
		err = outside.Equip(ctx, s.spec)
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), error(&UsageError{err}))
	}
	if options.ListCalls {
		s.spec = s.spec.At(executor.Seat{Observer: &s.calls, OnCommand: s.calls.command})
	}
	if s.inner, err = executor.New(s.spec, executor.Options{}); err != nil {
		return nil, err
	}
	s.inner.Box.Views().SetImages(options.Images && settings.Model.Images)
	s.life, s.end = context.WithCancelCause(context.Background())
	return s, nil
}

// Warnings say which skills gg left out, which MCP servers did not start, what it ignored in their file,
// and which parts of tools' schemas it could not type.
func (s *Sandbox) Warnings() []string { return slices.Clone(s.outside.Warnings) }

// lock waits for sole use of the sandbox. After a nil error the caller must unlock it.
func (s *Sandbox) lock(ctx context.Context) error {
	select {
	case s.busy <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	case <-s.life.Done():
		return ErrClosed
	}
	err := cmp.Or(context.Cause(s.life), ctx.Err())
	if err != nil {
		s.unlock()
	}
	return err
}

func (s *Sandbox) unlock() { <-s.busy }

// Run checks or compiles one whole program and runs it in a fresh guest. Ending ctx stops it at once, or its
// wait for another program, and the error is then ctx's.
func (s *Sandbox) Run(ctx context.Context, program string) (*Result, error) {
	if err := s.lock(ctx); err != nil {
		return nil, err
	}
	defer s.unlock()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	s.turn, s.calls = s.turn+1, callList{}
	if s.options.FreshViews {
		s.forgetViews()
	}
	s.inner.Window.Forget(s.turn - keptTurns)
	id, err := s.inner.Receipt()
	if err != nil {
		return nil, err
	}
	outcome, err := s.inner.Submit(ctx, executor.Submission{ID: id, Turn: s.turn, Source: program})
	s.inner.Box.Views().EndTurn()
	if err != nil {
		return nil, cmp.Or(context.Cause(s.life), err)
	}
	if s.inner.Context.TakeCompaction() != nil {
		s.inner.Window.Restart(s.turn, nil)
	}
	result := newResult(s.inner.Box.Language().ID, &outcome.Outcome, outcome.Opened)
	result.ProgramID, result.Notices, result.Calls = id, outcome.Notices, s.calls.listed
	if outcome.Source != program {
		result.Rerun = outcome.Source
	}
	for _, pin := range s.inner.Pins() {
		if pin.Body != s.pinned[pin.Key] {
			s.pinned[pin.Key] = pin.Body
			result.Pinned = append(result.Pinned, Pin{Key: pin.Key, Heading: pin.Heading, Body: pin.Body})
		}
	}
	return result, nil
}

// forgetViews also drops those that a cancelled program opened, which never reached the window.
func (s *Sandbox) forgetViews() {
	s.inner.Window.Forget(s.turn)
	open := s.inner.Box.Views()
	for _, kind := range []views.Kind{views.KindDocs, views.KindFile, views.KindSearch, views.KindText} {
		for _, label := range open.Labels(kind) {
			open.Remove(kind, label)
		}
	}
	open.EndTurn()
}

// Close stops any program that is running, and releases what the sandbox holds. A second call does nothing.
func (s *Sandbox) Close() (err error) {
	s.close.Do(func() {
		s.end(ErrClosed)
		s.busy <- struct{}{}
		s.outside.Close()
		err = s.inner.Close()
	})
	return err
}

// Sibling opens a sandbox with the same options in another language. It calls this one's MCP servers rather than start
// its own, so the caller must Close it first.
func (s *Sandbox) Sibling(languageID string) (*Sandbox, error) {
	// The configuration file is not read again, since a program may have changed it.
	settings := s.spec.Settings
	settings.Language = cmp.Or(languageID, settings.Language)
	return s.share(s.options, settings, s.host)
}

// SiblingWith is Sibling with other options. Its libraries and MCP servers are this one's, whatever those options name.
func (s *Sandbox) SiblingWith(options Options) (*Sandbox, error) {
	settings, host, err := options.alone()
	if err != nil {
		return nil, cmp.Or(context.Cause(s.life), error(&UsageError{err}))
	}
	return s.share(options, settings, host)
}

func (s *Sandbox) share(options Options, settings config.Profile, host executor.Host) (*Sandbox, error) {
	if err := context.Cause(s.life); err != nil {
		return nil, err
	}
	settings.MCPConfig = ""
	return newSandbox(s.life, options, settings, host, s.outside.Lend())
}
