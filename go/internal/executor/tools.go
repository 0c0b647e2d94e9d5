package executor

import (
	"context"
	"fmt"
	"slices"

	"example.com/gg/internal/operation"
	"example.com/gg/internal/outside/mcpclient"
	"example.com/gg/internal/outside/tools"
)

// AddTools gives each agent of the spec the tools of some servers, unless tools are denied. It comes before New.
// The warnings say what could not be typed, and the error refuses the launch.
func (s *Spec) AddTools(servers ...*tools.Server) (warnings []string, err error) {
	if !s.Sandbox.Grants.Has(operation.Tools) {
		return nil, nil
	}
	warnings, err = s.means().print(s, servers)
	for _, server := range servers {
		if err == nil && slices.ContainsFunc(s.Servers, func(other *tools.Server) bool { return other.Name == server.Name }) {
			err = fmt.Errorf("the server %q: another server has the same name", server.Name)
		}
		s.Servers = append(s.Servers, server)
	}
	return warnings, err
}

// Outside is the outside tools of a run or of a sandbox. The caller must Close it.
type Outside struct {
	// Libraries go to every spec, beside its own MCP servers.
	Libraries []*tools.Server
	// Strict refuses a server that does not start, which is otherwise a warning.
	Strict bool
	// Warnings say what the specs go without.
	Warnings []string

	// started are by the path of their file.
	started map[string]*mcpclient.Set
}

// Equip gives a spec its tools. Specs that name the same file share its servers.
func (o *Outside) Equip(ctx context.Context, s *Spec) error {
	o.Warnings = append(o.Warnings, s.Skills.Warnings()...)
	servers := o.Libraries
	if path := s.ServersFile(); path != "" {
		if o.started[path] == nil {
			set, err := mcpclient.Open(ctx, path, s.Sandbox.Workspace)
			if err != nil {
				return err
			}
			if o.started == nil {
				o.started = map[string]*mcpclient.Set{}
			}
			if o.started[path], o.Warnings = set, append(o.Warnings, set.Warnings...); o.Strict && set.Unstarted != nil {
				return set.Unstarted
			}
		}
		servers = slices.Concat(servers, o.started[path].Servers)
	}
	untyped, err := s.AddTools(servers...)
	o.Warnings = append(o.Warnings, untyped...)
	return err
}

// ServersFile is the path of the file of MCP servers that the spec needs started, or "".
func (s *Spec) ServersFile() string {
	if !s.Sandbox.Grants.Has(operation.Tools) {
		return ""
	}
	return s.Settings.MCPConfig
}

// Lend returns tools that call these, and start and stop none.
func (o *Outside) Lend() *Outside {
	lent := &Outside{Libraries: o.Libraries}
	for _, set := range o.started {
		lent.Libraries = slices.Concat(lent.Libraries, set.Servers)
	}
	return lent
}

// Close stops the servers.
func (o *Outside) Close() {
	for _, set := range o.started {
		set.Close()
	}
}
