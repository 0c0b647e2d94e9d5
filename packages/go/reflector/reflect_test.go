package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language/catalogue"
)

const core = `// Package core holds the error.
package core

// APIError is a failure.
type APIError struct{ text string }

// Make returns a failure.
func Make(text string) *APIError { return nil }
`

const tasks = `// Package tasks plans work.
package tasks

// Status is how far it is.
type Status string

const (
	// Finished.
	Done Status = "done"
)

// Task says what to do.
type Task struct {
	// Required. Its name.
	Title string
	// How far,
	// so far.
	Status Status
	hidden int
}

// Again adds it again.
//
//gg:alias tasks.add_task
func (t Task) Again() error { return nil }

// AddTask adds a task.
//
//	tasks.AddTask("a", "b")
//
// It is not [tasks.Done].
//
// Parameters:
//   - id: Its id.
//   - note: A note that
//     runs on.
//   - task: The rest.
//
//gg:operation tasks.add_task
func AddTask(id, note string, task ...Task) ([]Status, error) { return nil, nil }

func helper() {}
`

func write(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func reflected(t *testing.T, source string) (*catalogue.Catalogue, error) {
	c, err := reflectSDK([]string{
		write(t, "core/core.go", core), write(t, "tasks/tasks.go", source), write(t, "internal/wire/wire.go", "package wire"),
	})
	if err != nil {
		return nil, err
	}
	return c, c.Validate()
}

func TestFunctions(t *testing.T) {
	c, err := reflected(t, tasks)
	require.NoError(t, err)
	require.Len(t, c.Modules, 2)
	assert.Equal(t, catalogue.Module{ID: "tasks", Path: "gg/tasks", Prose: catalogue.Prose{Brief: "Plans work."}, Import: `import "gg/tasks"`}, c.Modules[1])

	require.Len(t, c.Functions, 2)
	add, again := c.Functions[0], c.Functions[1]
	assert.Equal(t, catalogue.Prose{Brief: "Adds a task.", Detail: "```go\ntasks.AddTask(\"a\", \"b\")\n```\n\nIt is not `tasks.Done`."}, add.Prose)
	assert.Equal(t, []string{"tasks.Task", "tasks.Status"}, add.Types)
	assert.Equal(t, []string{"tasks.Status"}, add.Returns)
	assert.Equal(t, []catalogue.Signature{{
		Text: "func tasks.AddTask(id, note string, task ...tasks.Task) ([]tasks.Status, error)",
		Parameters: []catalogue.Parameter{
			{Name: "id", Type: "string", Passed: "position", Description: "Its id."},
			{Name: "note", Type: "string", Passed: "position", Description: "A note that runs on."},
			{Name: "task", Type: "...tasks.Task", Optional: true, Passed: "position", Description: "The rest.", Fields: []catalogue.Parameter{
				{Name: "Title", Type: "string", Passed: "name", Description: "Its name."},
				{Name: "Status", Type: "tasks.Status", Optional: true, Passed: "name", Description: "How far, so far."},
			}},
		},
	}}, add.Signatures)
	assert.Equal(t, []string{"tasks.Task.Again", "tasks.AddTask", "func (t tasks.Task) Again() error"},
		[]string{again.FQN, again.AliasOf, again.Signatures[0].Text})
}

func TestTypes(t *testing.T) {
	c, err := reflected(t, tasks)
	require.NoError(t, err)
	require.Len(t, c.Types, 3)
	failure, status, task := c.Types[0], c.Types[1], c.Types[2]
	assert.Equal(t, "type APIError struct{ /* unexported */ }\nfunc core.Make(text string) *core.APIError", failure.Declaration)
	assert.Equal(t, "How far it is.", status.Brief)
	assert.Equal(t, "type Status string\nconst (\n\tDone Status = \"done\"\n)", status.Declaration)
	assert.Equal(t, []catalogue.Member{{Name: "tasks.Done", Description: "Finished."}}, status.Members)
	assert.Equal(t, "type Task struct {\n\tTitle string\n\tStatus tasks.Status\n}", task.Declaration)
	assert.Equal(t, []string{"tasks.Task.Again"}, task.Methods)
}

func TestFaultsInTheDocumentationAreCaught(t *testing.T) {
	for caught, fault := range map[string][2]string{
		`parameter "id" is undocumented`:       {"//   - id: Its id.\n", ""},
		`"key", which it does not take`:        {"- id:", "- key:"},
		"names no operation":                   {"func helper", "// Helper helps.\nfunc Helper"},
		"not the main binding of tasks.remove": {"alias tasks.add_task", "alias tasks.remove"},
		"tasks.Gone, which does not exist":     {"[tasks.Done]", "[tasks.Gone]"},
		`member "tasks.Done" is undocumented`:  {"// Finished.", ""},
		"runs on past the first line":          {"adds a task.", "adds\n// a task."},
		"tasks.Limit: a value":                 {"func helper() {}", "const Limit = 3"},
	} {
		_, err := reflected(t, strings.Replace(tasks, fault[0], fault[1], 1))
		assert.ErrorContains(t, err, caught)
	}
}
