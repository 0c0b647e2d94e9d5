package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language/catalogue"
)

const toy = "testdata/toy.json"

func TestAValidCatalogueIsWrittenInOrder(t *testing.T) {
	output := filepath.Join(t.TempDir(), "out.json")
	require.NoError(t, run([]string{"toy", output, "cat", toy}))

	data, err := os.ReadFile(output)
	require.NoError(t, err)
	assert.Contains(t, string(data), "approve() -> None")
	c, err := catalogue.Parse("toy", data)
	require.NoError(t, err)
	assert.Equal(t, "session", c.Modules[0].ID)
}

func TestAFailureWritesNothing(t *testing.T) {
	for want, reflector := range map[string][]string{
		"the reflector of toy failed":            {"false"},
		"the catalogue of toy is malformed":      {"true"},
		`describes "other"`:                      {"sed", `s/"toy"/"other"/`, toy},
		"gg.session.approve: its brief is blank": {"sed", "s/Accepts the work.//", toy},
	} {
		output := filepath.Join(t.TempDir(), "out.json")
		assert.ErrorContains(t, run(append([]string{"toy", output}, reflector...)), want)
		assert.NoFileExists(t, output)
	}
}
