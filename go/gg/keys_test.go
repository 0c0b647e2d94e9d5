package gg_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
	"example.com/gg/internal/config"
	"example.com/gg/internal/model/modeltest"
)

func TestAKeyStaysWithTheServerThatItWasNamedFor(t *testing.T) {
	for name, value := range map[string]string{"OPENAI_API_KEY": "provider", "IN_FILE": "file", "IN_FLAG": "flag"} {
		t.Setenv(name, value)
	}
	t.Setenv("OPENAI_BASE_URL", "")
	const elsewhere = "model: {name: openai/m, baseUrl: 'http://localhost:1', apiKeyEnv: IN_FILE}\n"
	for _, c := range []struct{ file, profile, flag, want string }{
		{"model: openai/m", "", "", ""},
		{"model: openai/m", "", "IN_FLAG", "Bearer flag"},
		{"model: {name: openai/m, apiKeyEnv: IN_FILE}", "", "", "Bearer file"},
		{"model: {name: openai/m, baseUrl: URL, apiKeyEnv: IN_FILE}", "", "", "Bearer file"},
		{elsewhere, "", "", ""},
		{elsewhere + "profiles: {other: {model: {baseUrl: URL}}}", "other", "", ""},
		{"model: {name: openai/m, baseUrl: URL, apiKeyEnv: IN_FILE}\nprofiles: {same: {model: openai/n}}", "same", "", "Bearer file"},
	} {
		server := modeltest.Serve(t, modeltest.Script(modeltest.Step{Status: 401}))
		file := filepath.Join(t.TempDir(), "gg.yaml")
		require.NoError(t, os.WriteFile(file, []byte(strings.ReplaceAll(c.file, "URL", "'"+server.URL("openai")+"'")), 0o600))
		result, err := gg.Run(t.Context(), gg.RunOptions{
			Options: gg.Options{Workspace: t.TempDir(), Config: file, Profile: c.profile},
			Task:    "Nothing.", Reply: "calls", BaseURL: server.URL("openai"), APIKeyEnv: c.flag, Runs: t.TempDir(),
		})
		require.NoError(t, err)
		assert.Equal(t, c.want, server.Requests()[0].Header.Get("Authorization"), c.file)
		assert.Equal(t, gg.AuthError, result.Status)
		assert.Contains(t, result.Error, "--api-key-env")
	}
}

func TestThePersonsKeyStaysWithTheirServer(t *testing.T) {
	t.Setenv("OWN", "own")
	t.Setenv("ANTHROPIC_API_KEY", "dummy")
	refuses := func(modeltest.Request) modeltest.Step { return modeltest.Step{Status: 401} }
	usual, other := modeltest.Serve(t, refuses), modeltest.Serve(t, refuses)
	t.Setenv("OPENAI_BASE_URL", usual.URL("openai"))
	t.Setenv("ANTHROPIC_BASE_URL", other.URL("anthropic"))
	own := "model: {name: openai/m, baseUrl: '" + usual.URL("openai") + "', apiKeyEnv: OWN}"
	file := "roster: [p]\nprofiles: {p: {model: anthropic/n}}"
	var settings struct{ Config config.Config }
	for i, o := range []gg.RunOptions{
		{Options: gg.Options{DefaultsText: new("model: {name: openai/m, apiKeyEnv: OWN}")}, BaseURL: other.URL("openai")},
		{Options: gg.Options{DefaultsText: &own, Config: "c.yaml", ConfigText: &file, Profile: "p"}},
		{Options: gg.Options{DefaultsText: &own, Config: "c.yaml", ConfigText: &file}},
	} {
		o.Defaults, o.Task, o.Reply, o.Workspace, o.Runs = "own.yaml", "Nothing.", "tool", t.TempDir(), t.TempDir()
		o.OnEvent = func(line []byte) {
			if i == 2 && strings.Contains(string(line), `"session_started"`) {
				require.NoError(t, json.Unmarshal(line, &settings))
			}
		}
		_, err := gg.Run(t.Context(), o)
		require.NoError(t, err, i)
	}
	require.Len(t, other.Requests(), 2)
	assert.Empty(t, other.Requests()[0].Header.Get("Authorization"))
	assert.NotContains(t, fmt.Sprint(other.Requests()[1].Header), "own")
	assert.Equal(t, "Bearer own", usual.Requests()[0].Header.Get("Authorization"))
	assert.Equal(t, "anthropic", settings.Config.Profiles["p"].Model.Server())
}

func TestAConversationKeepsItsSettingsAndItsKeysApart(t *testing.T) {
	t.Setenv("OWN", "own")
	t.Setenv("ANTHROPIC_API_KEY", "dummy")
	refuses := func(modeltest.Request) modeltest.Step { return modeltest.Step{Status: 401} }
	first, second := modeltest.Serve(t, refuses), modeltest.Serve(t, refuses)
	t.Setenv("OPENAI_BASE_URL", first.URL("openai"))
	t.Setenv("ANTHROPIC_BASE_URL", second.URL("anthropic"))
	var last struct{ Config config.Config }
	c, err := gg.NewConversation(t.Context(), gg.ConversationOptions{RunOptions: gg.RunOptions{
		Options: gg.Options{
			Workspace: t.TempDir(), Config: "c.yaml", Profile: "lead",
			ConfigText: new("profiles: {lead: {deny: [write-file], roster: [worker]}, worker: {}}"),
		},
		Model: "openai/m", APIKeyEnv: "OWN", Runs: t.TempDir(),
		OnEvent: func(line []byte) {
			if strings.Contains(string(line), `"session_resumed"`) {
				require.NoError(t, json.Unmarshal(line, &last))
			}
		},
	}})
	require.NoError(t, err)
	defer c.Close()
	for _, name := range []string{"openai/m", "anthropic/n", "openai/m"} {
		require.NoError(t, c.SetModel(name))
		_, err := c.Send(t.Context(), "Nothing.")
		require.NoError(t, err)
	}
	assert.NotContains(t, fmt.Sprint(second.Requests()[0].Header), "own")
	assert.Equal(t, "Bearer own", first.Requests()[1].Header.Get("Authorization"))
	assert.Equal(t, []string{"write-file"}, last.Config.Deny)
	assert.Empty(t, last.Config.Profiles["worker"].Deny)
}
