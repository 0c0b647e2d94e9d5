package executor

import (
	"example.com/gg/internal/docs"
	"example.com/gg/internal/lib"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/prompt"
	"example.com/gg/internal/tools"
)

// AddTools gives each agent of the profile a module for each server, unless tools are denied. It comes before New.
// The warnings say what could not be typed, and the error refuses the launch.
func (p *Profile) AddTools(servers ...*tools.Server) (warnings []string, err error) {
	if p.Sandbox.Grants.Has(operation.Tools) {
		p.Tools, warnings, err = lib.PrintTools(p.Sandbox.Language, p.Tools, servers)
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

func (e *Executor) bindTools(modules []*lib.ToolModule) {
	servers := make([]*tools.Server, len(modules))
	for i, module := range modules {
		servers[i] = module.Server
	}
	e.loader.OfferTools(modules)
	e.Box.Bind(operation.ToolFunc(tools.Caller(servers)))
}
