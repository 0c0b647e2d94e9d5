package gates_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/config"
	"example.com/gg/internal/executor"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/outside/mcpclient"
)

// counting notes the key of each module that an arm builds.
type counting struct {
	language.Arm
	language.ToolPrinter
	built []string
}

func (c *counting) PrepareModule(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
	c.built = append(c.built, module.Key)
	return c.Arm.PrepareModule(ctx, module)
}

// startRealServers starts the protocol's two reference servers, with a note in the folder that one of them serves.
func startRealServers(t *testing.T) *mcpclient.Set {
	dir := t.TempDir()
	path := func(variable string) string {
		path, err := filepath.Abs(filepath.Join("..", os.Getenv(variable)))
		require.NoError(t, err)
		return path
	}
	file, err := json.Marshal(map[string]any{"mcpServers": map[string]any{
		"everything": map[string]any{"command": path("NODE"), "args": []string{path("EVERYTHING"), "stdio"}},
		"filesystem": map[string]any{"command": path("NODE"), "args": []string{path("FILESYSTEM"), "."}},
	}})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "mcp.json"), file, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "note.txt"), []byte("café"), 0o600))
	set, err := mcpclient.Open(t.Context(), filepath.Join(dir, "mcp.json"), dir)
	require.NoError(t, err)
	require.NoError(t, set.Unstarted)
	t.Cleanup(set.Close)
	return set
}

func TestEveryArmCallsTheReferenceServers(t *testing.T) {
	set := startRealServers(t)
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		require.Implements(t, (*language.ToolPrinter)(nil), arm.Arm)
		counter := &counting{Arm: arm.Arm, ToolPrinter: arm.Arm.(language.ToolPrinter)}
		settings := config.Default().Profile
		settings.Language = arm.ID
		profile, err := executor.Resolve(settings, executor.Host{Workspace: t.TempDir(), Defaults: operation.Capabilities()})
		require.NoError(t, err)
		profile.Sandbox.Language = language.Register(counter, arm.Parts)
		_, err = profile.AddTools(set.Servers...)
		require.NoError(t, err)
		open := func() *executor.Executor {
			agent, err := executor.New(profile, executor.Options{})
			require.NoError(t, err)
			t.Cleanup(func() { assert.NoError(t, agent.Close()) })
			return agent
		}
		agent := open()
		run := func(source string) *executor.Outcome {
			outcome, err := agent.Submit(t.Context(), executor.Submission{Turn: 1, Source: source})
			require.NoError(t, err)
			require.Empty(t, outcome.Notices)
			require.Nil(t, outcome.Failure)
			return outcome
		}

		run(gates.Marked(t, arm, "no tool"))
		_, err = agent.Box.Docs().Search(t.Context(), nil, []string{"files"}, nil, nil, nil, nil)
		require.NoError(t, err)
		assert.Empty(t, counter.built, "nothing has needed a module yet")
		agent.Context.Show()

		outcome := run(gates.Program(t, arm, "tools_real/real"))
		assert.Equal(t, []string{"Echo: hi", "Light rain / drizzle", "café"}, outcome.Logs)
		assert.Equal(t, 3, outcome.Calls)
		assert.Empty(t, outcome.Opened)

		other := open().Box.Docs()
		for query, module := range map[string]string{"sum of two numbers": "everything", "allowed directories": "filesystem"} {
			page, err := other.Search(t.Context(), &query, nil, nil, nil, nil, new(uint32(1)))
			require.NoError(t, err)
			assert.Equal(t, module, page.Hits[0].Module, query)
			assert.NoError(t, other.OpenDocsView(t.Context(), page.Hits[0].Key))
		}
		assert.Equal(t, []string{"everything", "filesystem"}, counter.built, "another agent reads the documentation without a build")
	})
}
