// Package tests runs the Go SDK against the real host. The programs in testdata make their own assertions.
package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates/sdktest"
	"example.com/gg/gg"
)

var golang = sdktest.Arm{ID: "go", Extension: ".go"}

func TestResults(t *testing.T) {
	result := golang.Run(t, "results", gg.Options{Allow: []string{"shell"}})
	require.NotEmpty(t, result.Views)
	assert.Equal(t, "n\uFFFD!", result.Views[len(result.Views)-1].Body)
	assert.Equal(t, "done", result.Summary)
}

func TestTheLibraryTellsTheTruthOfFilesAndTime(t *testing.T) {
	t.Setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
	golang.Run(t, "system", gg.Options{})
}

func TestResultsAboutTheAgentsOwnState(t *testing.T) { golang.OwnState(t) }

func TestResultsOfTheBoardAndOfDelegation(t *testing.T) { golang.Agents(t) }

func TestTheSizeOfAMemoryIndex(t *testing.T) { golang.MemoryIndex(t) }

func TestErrors(t *testing.T) { golang.Run(t, "errors", gg.Options{Allow: []string{"shell"}}) }

func TestGoroutinesGetTheirOwnResultsAndMemoryIsReused(t *testing.T) {
	golang.Run(t, "goroutines", gg.Options{Memory: 64 << 20})
}

func TestAPanicInOrAfterACallIsAtTheAuthorsLine(t *testing.T) {
	box := golang.Open(t, gg.Options{})
	for statement, want := range map[string]struct{ errorType, text string }{
		`_, err := files.ListDir("absent"); panic(fmt.Errorf("listing: %w", err))`: {"program_api_error", "listing: list_dir failed with not-found"},
		`fmt.Println(files.Tree(files.TreeOptions{}, files.TreeOptions{}))`:        {"program_throw", "one options value at most, but got 2"},
	} {
		result, err := box.Run(t.Context(), "package main\nimport (\"fmt\"; \"gg/files\")\nfunc main() {\n"+statement+"\n}\n")
		require.NoError(t, err)
		assert.Equal(t, want.errorType, result.ErrorType, statement)
		assert.Contains(t, result.Error, want.text)
		if assert.NotNil(t, result.Location, statement) {
			assert.Equal(t, 4, result.Location.Line, statement)
		}
	}
}
