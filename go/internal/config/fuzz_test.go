package config

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
)

func FuzzLoad(f *testing.F) {
	whole, err := json.Marshal(Default())
	require.NoError(f, err)
	fuzztest.Seed(f, []string{
		string(whole),
		"version: 1\nmodel: openai/x\nallow: [shell]\ntimeoutSecs: 1.5\nmaxTurns: 0x10\n",
		"profiles:\n  a: &a\n    reply: text\n    operations: []\n  b:\n    <<: *a\n    maxErrorRate: .5\n    errorRateWindow: 4\n",
		"---\nmodel: {name: \"a\\/b\", seed: 1}\nhealing:\n  stripProse: false\nskills: {dir: s}\n...\n",
	})
	path := filepath.Join(f.TempDir(), "gg.yaml")
	f.Fuzz(func(t *testing.T, text string) {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		loaded := Default()
		if err := loaded.Load(Source{Path: path}); err != nil {
			require.ErrorContains(t, err, path)
			require.Equal(t, Default(), loaded, "a refused file changes nothing")
			return
		}
		require.NoError(t, loaded.Validate())

		// A record stores the configuration, and a resumed run reads it back.
		stored, err := json.Marshal(loaded)
		require.NoError(t, err)
		resumed := Default()
		require.NoError(t, json.Unmarshal(stored, resumed))
		require.NoError(t, resumed.Validate())
	})
}
