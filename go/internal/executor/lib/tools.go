package lib

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/toolschema"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/docs"
)

// ToolModule is a server's tools as a code module. The agents of a profile share it, and each builds it on first need.
type ToolModule struct {
	language.Module
	Server *tools.Server
	// exports come from the first build, so that other agents can read the documentation without one.
	exports atomic.Pointer[[]language.Export]
	// listed are the exports that prompts show. They are found once, so that a prompt stays the same.
	listed []language.Export
	list   sync.Once
}

// PrintTools returns modules with one more for each server. Its error refuses the launch.
func PrintTools(arm *language.Registered, modules []*ToolModule, servers []*tools.Server) (_ []*ToolModule, warnings []string, _ error) {
	var problems []error
	for _, server := range servers {
		module, noted, err := printServer(arm, modules, server)
		if err != nil {
			problems = append(problems, fmt.Errorf("the server %q: %w", server.Name, err))
			continue
		}
		modules = append(slices.Clip(modules), module)
		for _, warning := range noted {
			warnings = append(warnings, fmt.Sprintf("the server %q: %s", server.Name, warning))
		}
	}
	return modules, warnings, errors.Join(problems...)
}

func printServer(arm *language.Registered, others []*ToolModule, server *tools.Server) (*ToolModule, []string, error) {
	printer, prints := arm.Arm.(language.ToolPrinter)
	if !prints {
		return nil, nil, fmt.Errorf("programs in %s cannot call outside tools", arm.Name)
	}
	if slices.ContainsFunc(others, func(m *ToolModule) bool { return m.Server.Name == server.Name }) {
		return nil, nil, errors.New("another server has the same name")
	}
	model := toolschema.Build(server.Name, server.Description, server.Tools, printer.ToolNaming())
	source, err := printer.PrintTools(model)
	if err != nil {
		return nil, nil, err
	}
	if len(source) > sandbox.MaxSource {
		return nil, nil, fmt.Errorf("its %d tools come to %d bytes of %s, and the most is %d: keep fewer, with includeTools or excludeTools",
			len(server.Tools), len(source), arm.Name, sandbox.MaxSource)
	}
	key := keyFor(server.Name, arm, func(key string) bool { return hasKey(others, key) })
	return &ToolModule{Module: language.Module{Key: key, Extension: arm.Modules.Extensions[0], Source: source, Lasting: true}, Server: server}, model.Warnings, nil
}

func hasKey(modules []*ToolModule, key string) bool {
	return slices.ContainsFunc(modules, func(m *ToolModule) bool { return m.Key == key })
}

// Brief says in one line what the module is for.
func (m *ToolModule) Brief() string {
	return strings.Join(strings.Fields(cmp.Or(m.Server.Description, toolsBrief(m.Server.Name))), " ")
}

// Exports builds the module on first need, apart from any agent. It returns none if that fails, which an agent hears of
// from its own build.
func (m *ToolModule) Exports(like sandbox.Options) []language.Export {
	m.list.Do(func() {
		box, err := sandbox.New(sandbox.Options{Language: like.Language, Workspace: like.Workspace, Confinement: like.Confinement, Limits: like.Limits})
		if err != nil {
			return
		}
		defer box.Close()
		if built, failure, err := box.PrepareModule(context.Background(), m.Module); err == nil && failure == nil {
			m.listed = built.Exports
			m.exports.Store(&m.listed)
		}
	})
	return m.listed
}

// Document adds the module to documentation that is read apart from any agent's programs.
func (m *ToolModule) Document(in *docs.Docs, like sandbox.Options) {
	in.Promise(m.Key, m.Brief(), m.Server.Instructions, like.Language.Modules, func(context.Context) ([]language.Export, error) {
		if known := m.exports.Load(); known != nil {
			return *known, nil
		}
		return m.Exports(like), nil
	})
}

// OfferTools puts modules within the reach of programs and of documentation searches. It builds nothing and opens no view.
func (l *Loader) OfferTools(modules []*ToolModule) {
	l.tools, l.builtTools = modules, map[*ToolModule]*language.BuiltModule{}
	for _, m := range modules {
		l.box.Docs().Promise(m.Key, m.Brief(), m.Server.Instructions, l.box.Language().Modules, func(ctx context.Context) ([]language.Export, error) {
			if m.exports.Load() == nil {
				if built, err := l.buildTools(ctx, m); built == nil {
					return nil, err
				}
			}
			return *m.exports.Load(), nil
		})
	}
}

// toolsFor builds the modules that a program could be importing, which are those whose keys it holds.
func (l *Loader) toolsFor(ctx context.Context, source string) (all []*language.BuiltModule, _ error) {
	for _, m := range l.tools {
		if !strings.Contains(source, m.Key) {
			continue
		}
		built, err := l.buildTools(ctx, m)
		if err != nil {
			return nil, err
		}
		if built != nil {
			all = append(all, built)
		}
	}
	return all, nil
}

// blameServers adds to a program's failure why each server that it names did not start. Such a module lacks the
// server's functions, so the language can only say that a name is unknown.
func (l *Loader) blameServers(source string, outcome *sandbox.Outcome) {
	for _, m := range l.tools {
		if outcome.Failure == nil || m.Server.Down == "" || strings.Contains(outcome.Failure.Text, m.Server.Down) {
			continue
		}
		if regexp.MustCompile(`\b` + regexp.QuoteMeta(m.Key) + `\b`).MatchString(source) {
			failure := *outcome.Failure
			failure.Text = strings.TrimRight(failure.Text, "\n") + "\n" + toolsDown(m.Key, m.Server.Down)
			outcome.Failure = &failure
		}
	}
}

// buildTools returns nil for a module that the compiler rejects, so that the agent can go on without it.
func (l *Loader) buildTools(ctx context.Context, m *ToolModule) (*language.BuiltModule, error) {
	if built, tried := l.builtTools[m]; tried {
		return built, nil
	}
	built, failure, err := l.box.PrepareModule(ctx, m.Module)
	if err != nil {
		return nil, err
	}
	if failure != nil {
		l.builtTools[m], l.untold = nil, append(l.untold, toolsRejected(m.Key, failure.Text))
		return nil, nil
	}
	l.builtTools[m] = built
	m.exports.Store(new(built.Exports))
	return built, nil
}
