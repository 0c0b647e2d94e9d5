package gg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/views"
)

// The limits on one program.
const (
	DefaultTimeout = config.DefaultTimeout
	DefaultMemory  = config.DefaultMemory
	// MaxSource is the size of the largest program, in bytes.
	MaxSource = sandbox.MaxSource
)

// Options configure a Sandbox. What is set here beats the configuration file, which beats the defaults.
type Options struct {
	// Config is the path of a configuration file, in the format of docs/reference/config.md.
	Config string
	// ConfigText, if set, stands for that file's contents, and the file is not read.
	ConfigText *string
	// Profile names one of that file's profiles, to use in place of its top level.
	Profile string
	// Language is the id of one of Languages. The default is "typescript", or the first in a build without it.
	Language string
	// Workspace is the only directory that programs can reach. The default is the current one.
	Workspace string
	// Allow and Deny name capabilities. All but "shell" and those that need a model are granted by default, and a denial wins.
	Allow, Deny []string
	// Ask names capabilities that are granted, but whose every call waits for Approve.
	Ask []string
	// Approve says whether such a call may go ahead. After a no the program gets the error "refused", and an error stops it.
	// It must return when ctx ends. The agents of a run may call it at the same time.
	Approve func(ctx context.Context, request ApprovalRequest) (bool, error)
	// Skills is the folder of skills. The default is .gg/skills and .agents/skills in the workspace.
	Skills string
	// MCPConfig is the path of an mcpServers file. Each server becomes a module, as docs/reference/tools.md describes.
	MCPConfig string
	// Libraries are the host's own tools, for every agent. A run that is resumed needs them again.
	Libraries []Library
	// SDKOnly withholds the workspace from plain file I/O.
	SDKOnly bool
	// AllowPaths are more files and folders that shell commands may read and write, or only read if ":ro" follows the path.
	AllowPaths []string
	// AllowNetwork lets shell commands use the network.
	AllowNetwork bool
	// Unconfined gives programs, compilers and commands all of this process's access to files, and the last two its network.
	// Without it, a kernel that lacks Landlock is refused.
	Unconfined bool
	// Timeout limits each program's own running time. The default is DefaultTimeout.
	Timeout time.Duration
	// Memory limits each program's memory, in bytes. The default is DefaultMemory.
	Memory int64
	// FreshViews starts each program of a Sandbox with no view open, for a caller that keeps its own conversation.
	// Without it, documentation that is still open is not reported again.
	FreshViews bool
	// Images gives a Sandbox's view of an image its picture, unless the profile's model cannot see one.
	Images bool
	// ListCalls fills in the Calls of a Sandbox's results.
	ListCalls bool
}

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
	profile *executor.Profile
	inner   *executor.Executor
	tools   toolSet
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
	profile, err := options.resolve()
	if err != nil {
		return nil, &UsageError{err}
	}
	profile.Sandbox.Approve = options.Approve
	if err := profile.Sandbox.CheckApprover(); err != nil {
		return nil, &UsageError{err}
	}
	tools, err := options.connect(ctx, profile)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), error(&UsageError{err}))
	}
	s, err := newSandbox(options, profile, tools)
	if err != nil {
		tools.mcp.Close()
	}
	return s, err
}

func newSandbox(options Options, profile *executor.Profile, tools toolSet) (_ *Sandbox, err error) {
	s := &Sandbox{busy: make(chan struct{}, 1), options: options, profile: profile, tools: tools, pinned: map[string]string{}}
	box := profile.Sandbox
	if options.ListCalls {
		box.Observer, box.OnCommand = &s.calls, s.calls.command
	}
	if s.inner, err = executor.New(executor.Options{Profile: profile, Sandbox: box}); err != nil {
		return nil, err
	}
	s.inner.Box.Views().SetImages(options.Images && profile.Model.Images)
	s.life, s.end = context.WithCancelCause(context.Background())
	return s, nil
}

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

func (o Options) resolve() (*executor.Profile, error) {
	settings := config.Default()
	workspace, workspaceErr := config.Workspace(o.Workspace)
	settingsErr := o.configure(settings)
	if err := errors.Join(settingsErr, workspaceErr, settings.Enforceable()); err != nil {
		return nil, err
	}
	// A file that `gg run` shares may allow these, but there is no model here to give another agent.
	for _, c := range operation.Capabilities() {
		if !c.NeedsAgents() {
			continue
		}
		if allowed, _ := capabilityNames(slices.Concat(o.Allow, o.Ask)); slices.Contains(allowed, string(c)) {
			return nil, fmt.Errorf("the capability %s needs a model, so only a run can have it", c)
		}
		settings.Deny = append(settings.Deny, string(c))
	}
	return resolveProfile(settings.Profile, workspace, settings.Policy())
}

// resolveProfile gives a profile the grants of a sandbox that has no model.
func resolveProfile(settings config.Profile, workspace string, confinement launch.Confinement) (*executor.Profile, error) {
	defaults := slices.DeleteFunc(operation.Capabilities(), func(c operation.Capability) bool {
		return c == operation.Shell || c == operation.Compaction
	})
	profile, err := executor.Resolve(settings, workspace, defaults, operation.Standard)
	if err == nil {
		profile.Sandbox.Confinement = confinement
	}
	return profile, err
}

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
		s.tools.mcp.Close()
		err = s.inner.Close()
	})
	return err
}
