// Package tests runs the TypeScript SDK against the real host.
package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
)

func run(t *testing.T, program, workspace string) *gg.Result {
	t.Helper()
	source, err := os.ReadFile(program)
	require.NoError(t, err)
	sandbox, err := gg.NewSandbox(gg.Options{Language: "typescript", Workspace: workspace, Allow: []string{"shell"}})
	require.NoError(t, err)
	defer func() { assert.NoError(t, sandbox.Close()) }()

	result, err := sandbox.Run(t.Context(), string(source))
	require.NoError(t, err)
	require.True(t, result.OK, result.Error)
	return result
}

func TestResults(t *testing.T) {
	result := run(t, "testdata/results.ts", t.TempDir())
	require.Len(t, result.Views, 1)
	assert.JSONEq(t, `{
		"written": 12,
		"read": {"kind": "text", "contents": "n\ufffd!\n", "firstLine": 2, "lastLine": 2, "totalLines": 2, "byteTruncated": false},
		"image": "image/gif",
		"entries": [{"name": "a.txt", "kind": "file"}],
		"matches": [{"path": "d/a.txt", "line": 1, "text": "café"}],
		"exited": {"exitCode": 3, "output": "hi\n", "truncated": false},
		"killed": {"output": "", "truncated": false},
		"closed": 0
	}`, result.Views[0].Body)
	assert.Equal(t, "done", result.Summary)
}

func TestErrors(t *testing.T) {
	result := run(t, "testdata/errors.ts", t.TempDir())
	require.Len(t, result.Views, 1)
	assert.Equal(t, 1, result.APICalls-len(result.Views), "a bad argument must not reach the host")
	lines := strings.Split(result.Views[0].Body, "\n")
	assert.Regexp(t, `^\{"code":"not-found","operation":"read_file","message":".*missing\.txt.*"\}$`, lines[0])
	assert.Equal(t, []string{
		"read_file: path must be a string, not undefined",
		"read_file: options must be an object such as { offset, limit }, not 20",
		"read_file: options must be an object such as { offset, limit }, not null",
		"read_file: offset must be a whole number that is not negative, not -1",
		"read_file: limit must be a whole number that is not negative, not 1.5",
		"read_file: limit must be a whole number that is not negative, not NaN",
		"read_file: limit must be a whole number that is not negative, not a string",
		`read_file: there is no option "toString"; the options are offset, limit`,
		"tree: options must be an object such as { path, depth }, not a string",
		"open_text: body must be a string, not an array",
		"open_text: body must be a string, not a promise",
		"shell: timeoutSecs must be a number, not NaN",
		"request_changes: items must be an array, not a string",
		"request_changes: items[1] must be a string, not 2",
	}, lines[1:])
}

func TestEveryDeclaredGlobalExists(t *testing.T) {
	result := run(t, "testdata/globals.ts", t.TempDir())
	require.Len(t, result.Views, 1)
	assert.Equal(t, "missing: ", result.Views[0].Body)
}

func TestTheExample(t *testing.T) {
	workspace := t.TempDir()
	for name, lines := range map[string]int{"a.c": 1, "b.c": 12} {
		require.NoError(t, os.WriteFile(filepath.Join(workspace, name), []byte(strings.Repeat("// TODO\n", lines)), 0o644))
	}
	result := run(t, "../../../../examples/todo_ranking.ts", workspace)
	require.Len(t, result.Views, 1)
	assert.Equal(t, "   12  b.c\n    1  a.c\nFiles with a TODO: 2.", result.Views[0].Body)
}
