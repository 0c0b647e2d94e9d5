// Package tests runs the Rust SDK against the real host. The programs in testdata make their own assertions.
package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates/sdktest"
	"example.com/gg/gg"
)

var rust = sdktest.Arm{ID: "rust", Extension: ".rs"}

func TestResults(t *testing.T) {
	assert.Equal(t, "done", rust.Run(t, "results", gg.Options{Allow: []string{"shell"}}).Summary)
}

func TestResultsAboutTheAgentsOwnState(t *testing.T) { rust.OwnState(t) }

func TestResultsOfTheBoardAndOfDelegation(t *testing.T) { rust.Agents(t) }

func TestTheSizeOfAMemoryIndex(t *testing.T) { rust.MemoryIndex(t) }

func TestErrors(t *testing.T) { rust.Run(t, "errors", gg.Options{Allow: []string{"shell"}}) }

func TestArgumentsAndResultsAreFreed(t *testing.T) { rust.Run(t, "frees", gg.Options{}) }

func TestAnErrorKeepsTheLineThatItCameFrom(t *testing.T) {
	const (
		call     = `gg::files::list_dir(Some("absent"))`
		notFound = "list_dir failed with not-found"
		api      = "program_api_error"
	)
	box := rust.Open(t, gg.Options{})
	for _, c := range []struct{ failure, second, third, errorType, text string }{
		{"gg::Failure", "let r = " + call + ";", "r?;", api, notFound},
		{"gg::ApiError", "let r = " + call + ";", "r?;", api, notFound},
		{"Box<dyn std::error::Error>", "let r = " + call + ";", "r?;", api, notFound},
		{"gg::Failure", "let r = " + call + ";", `r.expect("a listing");`, api, "a listing: " + notFound},
		{"gg::Failure", `"x".parse::<u8>()?;`, "", "program_throw", "invalid digit"},
		{"gg::Failure", `let e = gg::Failure::from("no good");`, "if true { return Err(e); }", "program_throw", "no good"},
		// An error that was handled is not blamed for a later panic.
		{"gg::Failure", `let stop = || assert!(false, "later");`, "let _ = " + call + ".unwrap_err().to_string(); stop();", "program_throw", "later"},
	} {
		source := "fn main() -> Result<(), " + c.failure + "> {\n" + c.second + "\n" + c.third + "\nOk(())\n}\n"
		result, err := box.Run(t.Context(), source)
		require.NoError(t, err)
		assert.Equal(t, c.errorType, result.ErrorType, source)
		assert.Contains(t, result.Error, c.text, source)
		if assert.NotNil(t, result.Location, source) {
			assert.Equal(t, 2, result.Location.Line, source)
		}
	}
}
