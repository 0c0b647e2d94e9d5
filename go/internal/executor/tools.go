package executor

import (
	"fmt"
	"slices"

	"example.com/gg/internal/executor/lib"
	"example.com/gg/internal/executor/prompt"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/sdk/docs"
)

// AddTools gives each agent of the profile a module for each server, unless tools are denied. It comes before New.
// The warnings say what could not be typed, and the error refuses the launch.
func (p *Profile) AddTools(servers ...*tools.Server) (warnings []string, err error) {
	if !p.Sandbox.Grants.Has(operation.Tools) {
		return nil, nil
	}
	if p.Sandbox.ToolName == nil {
		p.Tools, warnings, err = lib.PrintTools(p.Sandbox.Language, p.Tools, servers)
	}
	for _, server := range servers {
		if err == nil && slices.ContainsFunc(p.Servers, func(s *tools.Server) bool { return s.Name == server.Name }) {
			err = fmt.Errorf("the server %q: another server has the same name", server.Name)
		}
		p.Servers = append(p.Servers, server)
	}
	return warnings, err
}

// ConfiguredServers is the path of the file of MCP servers that the profile needs started, or "".
func (p *Profile) ConfiguredServers() string {
	if !p.Sandbox.Grants.Has(operation.Tools) {
		return ""
	}
	return p.MCPConfig
}

// ListTools returns the profile's modules of tools, for a prompt.
func (p *Profile) ListTools() (listed []prompt.ToolModule) {
	for _, module := range p.Tools {
		listed = append(listed, prompt.ToolModule{Key: module.Key, Path: docs.PathOf(module.Key, p.Sandbox.Language.Modules), Brief: module.Brief()})
	}
	return listed
}

func (e *Executor) bindTools(p *Profile) {
	e.loader.OfferTools(p.Tools)
	e.Box.Bind(operation.ToolFunc(tools.Caller(p.Servers)))
}
