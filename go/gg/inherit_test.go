package gg_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
	"example.com/gg/internal/config"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
)

// family is a run whose file has a profile that sets the top level's own values, and one that sets none.
type family struct {
	*testing.T
	options gg.RunOptions
	id      string
}

func newFamily(t *testing.T) *family {
	t.Setenv("IN_FILE", "dummy-file")
	t.Setenv("IN_FLAG", "dummy-flag")
	server := modeltest.Serve(t, func(modeltest.Request) modeltest.Step { return modeltest.Step{Status: 401} })
	dir := t.TempDir()
	shared := "model: {name: openai/old, baseUrl: '" + server.URL("openai") + "', apiKeyEnv: IN_FILE, headerEnv: {X-Team: IN_FILE}}, " +
		"reply: tool, maxTurns: 7, mcpConfig: old.json"
	for name, text := range map[string]string{
		"gg.yaml": "{" + shared + ", openingTurn: {tree: {included: false}, modules: [], functions: []}, roster: [pinned, heir], " +
			"profiles: {pinned: {" + shared + "}, heir: {}, other: {model: openai/other}}}",
		"old.json": `{"mcpServers": {}}`, "new.json": `{"mcpServers": {}}`,
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	t.Chdir(dir)
	return &family{T: t, options: gg.RunOptions{Options: gg.Options{Workspace: t.TempDir(), Config: "gg.yaml"}, Task: "Nothing.", Runs: t.TempDir()}}
}

// run returns the settings that the run has, and leaves the options ready to resume it.
func (f *family) run() *config.Config {
	var first struct{ Config json.RawMessage }
	f.options.OnEvent = func(line []byte) {
		if first.Config == nil {
			require.NoError(f, json.Unmarshal(line, &first))
		}
	}
	result, err := gg.Run(f.Context(), f.options)
	require.NoError(f, err)
	settings := config.Default()
	require.NoError(f, json.Unmarshal(first.Config, settings))
	f.id, f.options = result.ID, gg.RunOptions{Options: gg.Options{MCPConfig: "old.json"}, Resume: result.ID, Runs: f.options.Runs}
	return settings
}

func TestFlagsReachOnlyWhatAProfileInherits(t *testing.T) {
	for name, before := range map[string]int{"at the start": 0, "on a resume": 1, "on a later resume": 2} {
		t.Run(name, func(t *testing.T) {
			f := newFamily(t)
			for range before {
				f.run()
			}
			o := &f.options
			o.Model, o.Reply, o.MaxTurns, o.APIKeyEnv, o.HeaderEnv = "openai/new", "text", 9, "IN_FLAG", map[string]string{"X-Team": "IN_FLAG"}
			settings := f.run()
			flagged := func(p config.Profile) []any {
				return []any{p.Model.Name, p.Reply, p.MaxTurns, p.Model.APIKeyEnv, p.Model.HeaderEnv["X-Team"]}
			}
			assert.Equal(t, []any{"openai/new", "text", 9, "IN_FLAG", "IN_FLAG"}, flagged(settings.Profile))
			assert.Equal(t, flagged(settings.Profile), flagged(settings.Profiles["heir"]))
			assert.Equal(t, []any{"openai/old", "tool", 7, "IN_FILE", "IN_FILE"}, flagged(settings.Profiles["pinned"]))
			assert.Equal(t, []any{"openai/other", "text", 9, "IN_FLAG", "IN_FLAG"}, flagged(settings.Profiles["other"]))
		})
	}
}

func TestAProfileKeepsTheServersThatItNames(t *testing.T) {
	f := newFamily(t)
	elsewhere := modeltest.Serve(t, modeltest.Script(modeltest.Step{Status: 401})).URL("openai")
	f.options.BaseURL, f.options.MCPConfig = elsewhere, "new.json"
	settings := f.run()
	heir, pinned := settings.Profiles["heir"], settings.Profiles["pinned"]
	assert.Equal(t, []string{elsewhere, "", "new.json"}, []string{heir.Model.BaseURL, heir.Model.APIKeyEnv, filepath.Base(heir.MCPConfig)})
	assert.NotEqual(t, elsewhere, pinned.Model.BaseURL)
	assert.Equal(t, []string{"IN_FILE", "old.json"}, []string{pinned.Model.APIKeyEnv, filepath.Base(pinned.MCPConfig)})
}

func TestFlagsBeatTheProfileThatIsUsed(t *testing.T) {
	f := newFamily(t)
	f.options.Profile = "other"
	f.run()
	f.options.Model, f.options.MaxTurns = "openai/new", 9
	settings := f.run()
	assert.Equal(t, "openai/new", settings.Model.Name)
	assert.Equal(t, "openai/new", settings.Profiles["other"].Model.Name)
	assert.Equal(t, "openai/old", settings.Profiles["heir"].Model.Name, "its model is the top level's, and not the root agent's")
	assert.Equal(t, 9, settings.Profiles["heir"].MaxTurns)
}

func TestARecordThatListsNoKeysKeepsWhatDiffers(t *testing.T) {
	f := newFamily(t)
	f.run()
	path := filepath.Join(f.options.Runs, f.id, record.FileName)
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Contains(t, string(text), `"profileKeys"`)
	require.NoError(t, os.WriteFile(path, regexp.MustCompile(`,"profileKeys":\{.*?\}`).ReplaceAll(text, nil), 0o600))
	f.options.Model = "openai/new"
	settings := f.run()
	assert.Equal(t, "openai/new", settings.Profiles["heir"].Model.Name)
	assert.Equal(t, "openai/other", settings.Profiles["other"].Model.Name)
}
