package agent

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/outside/mcpclient"
)

// recorded goes before the path of a file of MCP servers that only a record names. No real path holds it.
const recorded = "\x00"

// distrustServers marks the files that a record names. They hold commands that run unconfined, and a program may have
// been able to write the record, so whoever resumes must name them again.
func distrustServers(settings *config.Config) {
	mark := func(p config.Profile) config.Profile {
		if p.MCPConfig != "" {
			p.MCPConfig = recorded + p.MCPConfig
		}
		return p
	}
	settings.Profile = mark(settings.Profile)
	for name, p := range settings.Profiles {
		settings.Profiles[name] = mark(p)
	}
}

// connect gives each profile its tools. Profiles that name the same file share its servers.
// Unless it fails, the caller must disconnect.
func (r *Run) connect(ctx context.Context) (err error) {
	r.servers = map[string]*mcpclient.Set{}
	defer func() {
		if err != nil {
			r.disconnect()
		}
	}()
	for _, name := range slices.Sorted(maps.Keys(r.profiles)) {
		p, servers := r.profiles[name], r.options.Tools
		r.warnings = append(r.warnings, p.Skills.Warnings()...)
		if path := p.ConfiguredServers(); path != "" {
			set, err := r.serversOf(ctx, path)
			if err != nil {
				return err
			}
			servers = slices.Concat(servers, set.Servers)
		}
		warnings, err := p.AddTools(servers...)
		if err != nil {
			return err
		}
		r.warnings = append(r.warnings, warnings...)
	}
	r.warnings = slices.Compact(slices.Sorted(slices.Values(r.warnings)))
	return nil
}

func (r *Run) serversOf(ctx context.Context, path string) (*mcpclient.Set, error) {
	if strings.HasPrefix(path, recorded) {
		return nil, fmt.Errorf("the run had the MCP servers of %s, and gg starts none on a record's word: "+
			"name the file again with --mcp-config or --config, or go on without them with --deny tools", strings.TrimLeft(path, recorded))
	}
	if r.servers[path] == nil {
		set, err := mcpclient.Open(ctx, path, r.workspace)
		if err != nil {
			return nil, err
		}
		r.servers[path], r.warnings = set, append(r.warnings, set.Warnings...)
		if r.options.NeedServers && set.Unstarted != nil {
			return nil, set.Unstarted
		}
	}
	return r.servers[path], nil
}

func (r *Run) disconnect() {
	for _, set := range r.servers {
		set.Close()
	}
}
