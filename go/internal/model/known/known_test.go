package known

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
)

func TestAKnownModelNeedsNoSettings(t *testing.T) {
	facts := Facts(model.Settings{Name: "openai/gpt-6.2-sol"})
	assert.Equal(t, 922_000, facts.Window)
	assert.InDelta(t, 0.2+0.01+1, *facts.Cost(model.Usage{Input: 100_000, CacheRead: 100_000, Output: 100_000}), 1e-9)
	assert.InDelta(t, 1.2+1.5, *facts.Cost(model.Usage{Input: 300_000, Output: 100_000}), 1e-9, "a long request costs more")
}

func TestSettingsWin(t *testing.T) {
	own := model.Settings{Name: "anthropic/claude-sonnet-5-5", ContextWindow: 1000, Prices: &model.Prices{}}
	assert.Equal(t, 1000, Facts(own).Window)
	assert.Zero(t, *Facts(own).Cost(model.Usage{Input: 300_000}))
}

func TestWhichNamesAreKnown(t *testing.T) {
	for settings, want := range map[[2]string]bool{
		{"openai/anthropic/claude-opus-4.8", "http://localhost:1"}: true, {"openai/claude-opus-5", "http://localhost:1"}: true,
		{"openai/mistral-large-latest", "https://api.mistral.ai/v1"}: true, {"openai/mistral-large-latest", "http://localhost:1"}: false,
		{"openai/groq/openai/gpt-oss-20b", "http://localhost:1"}: false, {"openai/gpt-oss-20b", "http://localhost:1"}: false,
		{"openai/unheard-of", ""}: false, {"replay/gpt-6.2-sol", ""}: false,
	} {
		_, found := Lookup(model.Settings{Name: settings[0], BaseURL: settings[1]})
		assert.Equal(t, want, found, settings)
	}
}

func TestEverySellerHasModels(t *testing.T) {
	names := slices.Collect(maps.Keys(table()))
	for _, seller := range sellers {
		require.True(t, slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, seller+"/") }), seller)
	}
}
