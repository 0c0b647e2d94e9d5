package gg

import (
	"context"

	"example.com/gg/internal/executor"
)

// Sibling opens a sandbox with the same options in another language. It calls this one's MCP servers rather than start
// its own, so the caller must Close it first.
func (s *Sandbox) Sibling(languageID string) (*Sandbox, error) {
	if err := context.Cause(s.life); err != nil {
		return nil, err
	}
	options := s.options
	options.Language = languageID
	profile, err := options.resolve()
	if err != nil {
		return nil, &UsageError{err}
	}
	profile.Sandbox.Approve = options.Approve
	warnings, err := profile.AddTools(s.tools.servers...)
	if err != nil {
		return nil, &UsageError{err}
	}
	inner, err := executor.New(executor.Options{Profile: profile, Sandbox: profile.Sandbox})
	if err != nil {
		return nil, err
	}
	sibling := newSandbox(inner, options, profile)
	sibling.tools = toolSet{servers: s.tools.servers, warnings: warnings}
	return sibling, nil
}
