package gg

import (
	"context"
	"path/filepath"
	"slices"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor"
	"example.com/gg/internal/outside/mcpclient"
	"example.com/gg/internal/outside/tools"
)

// setMCPConfig reaches each profile that has the top level's servers.
func (o Options) setMCPConfig(settings *config.Config) error {
	if o.MCPConfig == "" {
		return nil
	}
	path, err := filepath.Abs(o.MCPConfig)
	for name, profile := range settings.Profiles {
		if profile.MCPConfig == settings.MCPConfig {
			profile.MCPConfig = path
			settings.Profiles[name] = profile
		}
	}
	settings.MCPConfig = path
	return err
}

// toolSet is the outside tools of a Sandbox.
type toolSet struct {
	// servers are the libraries, and then those of mcp.
	servers  []*tools.Server
	mcp      *mcpclient.Set
	warnings []string
}

// connect adds the libraries and the MCP servers to a profile. Unless it fails, the caller must close the set's mcp.
func (o Options) connect(ctx context.Context, profile *executor.Profile) (set toolSet, err error) {
	if set.servers, err = o.servers(); err != nil {
		return toolSet{}, err
	}
	if path := profile.ConfiguredServers(); path != "" {
		if set.mcp, err = mcpclient.Open(ctx, path, profile.Sandbox.Workspace); err != nil {
			return toolSet{}, err
		}
		set.servers, set.warnings = append(set.servers, set.mcp.Servers...), set.mcp.Warnings
	}
	untyped, err := profile.AddTools(set.servers...)
	if err != nil {
		set.mcp.Close()
		return toolSet{}, err
	}
	set.warnings = slices.Concat(set.warnings, untyped)
	return set, nil
}

// Warnings say which skills gg left out, which MCP servers did not start, what it ignored in their file,
// and which parts of tools' schemas it could not type.
func (s *Sandbox) Warnings() []string {
	return slices.Concat(s.profile.Skills.Warnings(), s.tools.warnings)
}
