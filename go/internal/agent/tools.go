package agent

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor"
)

// recorded goes before the path of a file of MCP servers that only a record names. No real path holds it.
const recorded = "\x00"

// distrustServers marks the files that a record names. They hold commands that run unconfined, and a program may have
// been able to write the record, so whoever resumes must name them again, unless their own defaults do.
func distrustServers(settings, defaults *config.Config) {
	settings.Change(func(p *config.Profile, _ config.Inherits) {
		if p.MCPConfig != "" && !slices.ContainsFunc(defaults.All(), func(own config.Profile) bool { return own.MCPConfig == p.MCPConfig }) {
			p.MCPConfig = recorded + p.MCPConfig
		}
	})
}

// trustNamedServers lifts the mark from the file that has been named again, in the profiles that set it for themselves.
func trustNamedServers(settings *config.Config) {
	settings.Change(func(p *config.Profile, _ config.Inherits) {
		if p.MCPConfig == recorded+settings.MCPConfig {
			p.MCPConfig = settings.MCPConfig
		}
	})
}

// connect gives each profile its tools. Unless it fails, the caller must disconnect.
func (r *Run) connect(ctx context.Context) (err error) {
	if r.outside = new(executor.Outside); r.options.Sitting != nil {
		r.outside = &r.options.Sitting.outside
	}
	r.outside.Libraries, r.outside.Strict, r.outside.Warnings = r.options.Tools, r.options.Strict, nil
	for _, name := range slices.Sorted(maps.Keys(r.profiles)) {
		spec := r.profiles[name].Spec
		if path, marked := strings.CutPrefix(spec.ServersFile(), recorded); marked {
			err = fmt.Errorf("the run had the MCP servers of %s, and gg starts none on a record's word: "+
				"name the file again with --mcp-config or --config, or go on without them with --deny tools", strings.TrimLeft(path, recorded))
		} else {
			err = r.outside.Equip(ctx, spec)
		}
		if err != nil {
			r.disconnect()
			return err
		}
	}
	r.outside.Warnings = config.Union(r.outside.Warnings)
	return nil
}

// disconnect leaves a Sitting's servers running.
func (r *Run) disconnect() {
	if r.options.Sitting == nil {
		r.outside.Close()
	}
}
