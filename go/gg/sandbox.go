package gg

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"example.com/gg/internal/config"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sandbox"
)

// The limits on one program.
const (
	DefaultTimeout = sandbox.DefaultTimeout
	DefaultMemory  = sandbox.DefaultMemory
	// MaxSource is the size of the largest program, in bytes.
	MaxSource = sandbox.MaxSource
)

// Options configure a Sandbox. What is set here beats the configuration file, which beats the defaults.
type Options struct {
	// Config is the path of a configuration file, in the format of docs/config.md.
	Config string
	// Profile names one of that file's profiles, to use in place of its top level.
	Profile string
	// Language is the id of one of Languages. The default is "typescript".
	Language string
	// Workspace is the only directory that programs can reach. The default is the current one.
	Workspace string
	// Allow and Deny name capabilities. All but "shell" are granted by default, and a denial wins.
	Allow, Deny []string
	// SDKOnly withholds the workspace from plain file I/O.
	SDKOnly bool
	// Timeout limits each program's own running time. The default is DefaultTimeout.
	Timeout time.Duration
	// Memory limits each program's memory, in bytes. The default is DefaultMemory.
	Memory int64
}

// Sandbox runs programs as consecutive turns of one agent. It is safe for concurrent use, and runs one at a time.
type Sandbox struct {
	mu       sync.Mutex
	inner    *sandbox.Sandbox
	language string
}

// NewSandbox opens a sandbox, which the caller must Close.
func NewSandbox(options Options) (*Sandbox, error) {
	resolved, err := options.resolve()
	if err != nil {
		return nil, &UsageError{err}
	}
	inner, err := sandbox.New(resolved)
	if err != nil {
		return nil, err
	}
	return &Sandbox{inner: inner, language: resolved.Language.ID}, nil
}

func (o Options) resolve() (sandbox.Options, error) {
	settings := config.Default()
	workspace, workspaceErr := config.Workspace(o.Workspace)
	if err := errors.Join(o.configure(settings), workspaceErr); err != nil {
		return sandbox.Options{}, err
	}
	defaults := slices.DeleteFunc(operation.Capabilities(), func(c operation.Capability) bool { return c == operation.Shell })
	resolved, err := settings.Sandbox(defaults, operation.Standard)
	resolved.Workspace = workspace
	return resolved, err
}

// Run checks or compiles one whole program and runs it in a fresh guest. Ending ctx stops it at once.
func (s *Sandbox) Run(ctx context.Context, program string) (*Result, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	outcome, err := s.inner.Run(ctx, program)
	opened := s.inner.Views().EndTurn().Opened
	if err != nil {
		return nil, err
	}
	return newResult(s.language, outcome, opened), nil
}

// Close removes the sandbox's temporary files.
func (s *Sandbox) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.inner.Close()
}
