package gg_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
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
