// Package tests runs the TypeScript SDK against the real host.
package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/gg"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
)

func read(t *testing.T, path string) string {
	source, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(source)
}

func open(t *testing.T, options gg.Options) *gg.Sandbox {
	options.Language = "typescript"
	if options.Workspace == "" {
		options.Workspace = t.TempDir()
	}
	sandbox, err := gg.NewSandbox(options)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, sandbox.Close()) })
	return sandbox
}

func run(t *testing.T, program string, options gg.Options) *gg.Result {
	t.Helper()
	result, err := open(t, options).Run(t.Context(), read(t, program))
	require.NoError(t, err)
	require.True(t, result.OK, result.Error)
	return result
}

func TestResults(t *testing.T) {
	result := run(t, "testdata/results.ts", gg.Options{Allow: []string{"shell"}})
	require.Len(t, result.Views, 1)
	assert.JSONEq(t, `{
		"written": 9,
		"read": {"kind": "text", "contents": "n!\n", "firstLine": 2, "lastLine": 2, "totalLines": 2, "byteTruncated": false},
		"image": "image/gif",
		"entries": [{"name": "a.txt", "kind": "file"}],
		"matches": [{"path": "d/a.txt", "line": 1, "text": "café"}],
		"exited": {"exitCode": 3, "output": "hi\n", "truncated": false, "stdout": "hi\n", "stderr": ""},
		"killed": {"output": "", "truncated": false, "stdout": "", "stderr": ""},
		"closed": 0
	}`, result.Views[0].Body)
	assert.Equal(t, "done", result.Summary)
}

func TestResultsAboutTheAgentsOwnState(t *testing.T) {
	workspace := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(workspace, ".gg", "skills"), fstest.MapFS{
		"review.md": {Data: []byte("---\nname: review\ndescription: How to review\n---\nRead it twice.\n")},
	}))
	sandbox := open(t, gg.Options{Config: "testdata/keyword.yaml", Workspace: workspace})
	turn := func(name string) *gg.Result {
		result, err := sandbox.Run(t.Context(), read(t, "testdata/"+name+".ts"))
		require.NoError(t, err)
		return result
	}
	earlier, result := turn("earlier"), turn("state")
	require.True(t, result.OK, result.Error)
	source := read(t, "testdata/earlier.ts")
	assert.JSONEq(t, fmt.Sprintf(`{
		"added": {"count": 2, "maxTasks": 100},
		"removed": {"count": 1, "maxTasks": 100},
		"hits": [{"name": "menu", "description": "Drinks", "matched": ["café", "drinks"], "occurrences": 3, "excerpt": "Café, then more café."}],
		"body": "Café, then more café.",
		"edited": {"count": 1, "maxCount": 9, "totalChars": 15, "maxTotalChars": 500},
		"deleted": 0,
		"evicted": {"items": 1, "paths": ["a.txt"], "told": true},
		"unarchived": {"archiveEmpty": true, "hits": []},
		"archived": 1,
		"found": [[1, "user", true]],
		"skill": "Read it twice.",
		"history": [{"id": %q, "turn": 1, "lines": 4, "chars": %d, "ok": false, "error": true}],
		"source": %q
	}`, earlier.ProgramID, len(source), source), result.Views[len(result.Views)-1].Body)
	assert.Equal(t, "again", result.Summary)
}

func TestResultsOfTheBoardAndOfDelegation(t *testing.T) {
	arm, err := registry.Lookup("typescript")
	require.NoError(t, err)
	box := gates.Open(t, sandbox.Options{Language: arm, Workspace: gates.Repository(t)})
	outcome, err := box.Run(t.Context(), read(t, "testdata/agents.ts"))
	require.NoError(t, err)
	require.Nil(t, outcome.Failure)
	shown := box.Views().EndTurn().Opened
	require.Len(t, shown, 1)
	assert.JSONEq(t, `{
		"epic": {"id": "AUTH", "board": {"epics": 1, "maxEpics": 50, "issues": 0, "maxIssues": 2000}},
		"issue": {"id": "AUTH-1", "board": {"epics": 1, "maxEpics": 50, "issues": 2, "maxIssues": 2000}},
		"waited": true,
		"removed": [0, 1],
		"child": {"id": "root.1", "slot": "critic", "modelId": "critic-model"},
		"first": [{"id": "root.1", "status": "completed", "summary": "Judge the café."}],
		"statuses": ["exhausted", "timed_out", "model_error", "auth_error", "limit_exceeded", "gave_up", "absent"],
		"late": "ApiError: send_message failed (conflict): the subagent root.1 has ended",
		"copy": "root.9"
	}`, shown[0].Body)
}

func TestTheSizeOfAMemoryIndex(t *testing.T) {
	result := run(t, "testdata/index.ts", gg.Options{Config: "testdata/index.yaml"})
	require.Len(t, result.Views, 1)
	assert.JSONEq(t, `{"count": 1, "totalChars": 4, "indexChars": 15, "maxIndexChars": 700}`, result.Views[0].Body)
}

func TestErrors(t *testing.T) {
	result := run(t, "testdata/errors.ts", gg.Options{})
	require.Len(t, result.Views, 1)
	assert.Equal(t, 1, result.APICalls-len(result.Views), "a bad argument must not reach the host")
	lines := strings.Split(result.Views[0].Body, "\n")
	assert.Regexp(t, `^\{"code":"not-found","operation":"read_file","message":".*missing\.txt.*"\}$`, lines[0])
	assert.Equal(t, []string{
		"read_file: path must be a string, not undefined",
		"read_file: options must be an object such as { offset, limit, encoding }, not 20",
		"read_file: options must be an object such as { offset, limit, encoding }, not null",
		"read_file: offset must be a whole number that is not negative, not -1",
		"read_file: limit must be a whole number that is not negative, not 1.5",
		"read_file: limit must be a whole number that is not negative, not NaN",
		"read_file: limit must be a whole number that is not negative, not a string",
		`read_file: there is no option "toString"; the options are offset, limit, encoding`,
		"tree: options must be an object such as { path, depth }, not a string",
		"open_text: body must be a string, not an array",
		"open_text: body must be a string, not a promise",
		"shell: timeoutSecs must be a number, not NaN",
		"request_changes: items must be an array, not a string",
		"request_changes: items[1] must be a string, not 2",
		"add_task: blockedBy must be an array, not a string",
		"update_task: changes must be an object such as { title, description, status }, not undefined",
		"update_task: description must be a string or null, not 1",
		`update_task: status must be one of pending, in_progress, done, not "in-progress"`,
		"write_memory: name must be a string, not an object",
		`update_memory: there is no option "on_use"; the options are code, onUse`,
		"search_memories: keywords must be an array, not a string",
		"evict_file_view: path must be a string, not null",
		"archive_thread: spans[0] must be an object such as { from, to }, not an array",
		"archive_thread: spans[0].to must be a whole number that is not negative, not undefined",
		"compact: files must be an array, not an object",
		"read_skill: name must be a string, not undefined",
		"get: id must be a string, not 1",
		"create_issue: title must be a string, not an object",
		"create_issue: reviewers must be an array, not a string",
		`update_issue: status must be one of open, in_progress, done, not "failed"`,
		"spawn_subagent: brief must be an object such as { prompt, issueId }, not a string",
		"wait_for_subagents: ids[0] must be a string, not an object",
		"exec: prompt must be a string, not an object",
	}, lines[1:])
}

func TestEveryDeclaredGlobalExists(t *testing.T) {
	result := run(t, "testdata/globals.ts", gg.Options{})
	require.Len(t, result.Views, 1)
	assert.Equal(t, "missing: ", result.Views[0].Body)
}

func TestTheExample(t *testing.T) {
	workspace := t.TempDir()
	for name, lines := range map[string]int{"a.c": 1, "b.c": 12} {
		require.NoError(t, os.WriteFile(filepath.Join(workspace, name), []byte(strings.Repeat("// TODO\n", lines)), 0o644))
	}
	result := run(t, "../../../../examples/todo_ranking.ts", gg.Options{Workspace: workspace})
	require.Len(t, result.Views, 1)
	assert.Equal(t, "   12  b.c\n    1  a.c\nFiles with a TODO: 2.", result.Views[0].Body)
}
