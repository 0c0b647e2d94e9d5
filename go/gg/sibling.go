package gg

import (
	"cmp"
	"context"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor"
)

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
