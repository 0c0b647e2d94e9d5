// Package reflector tests the reflector on a small SDK of its own, and judges the output as the build does.
package reflector

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bazelbuild/rules_go/go/runfiles"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language/catalogue"
)

// reflectWith reflects the SDK in testdata after one replacement in its source.
func reflectWith(t *testing.T, language, old, replacement string) *catalogue.Catalogue {
	dir := t.TempDir()
	for _, name := range []string{"index.ts", "tasks.ts"} {
		source, err := os.ReadFile(filepath.Join("testdata", name))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(strings.Replace(string(source), old, replacement, 1)), 0o600))
	}
	node, err := runfiles.Rlocation(os.Getenv("NODE"))
	require.NoError(t, err)
	reflector, err := runfiles.Rlocation(os.Getenv("REFLECTOR"))
	require.NoError(t, err)
	command := exec.Command(node, reflector, language, filepath.Join(dir, "index.ts"))
	command.Stderr = os.Stderr
	out, err := command.Output()
	require.NoError(t, err)
	c, err := catalogue.Parse(language, out)
	require.NoError(t, err)
	return c
}

func TestAModuleIsReflected(t *testing.T) {
	c := reflectWith(t, "typescript", "", "")
	require.NoError(t, c.Validate())
	assert.Equal(t, []catalogue.Module{{
		ID: "tasks", Path: "gg.tasks", Prose: catalogue.Prose{Brief: "Keep a list of tasks."}, Import: `import * as gg from "gg";`,
	}}, c.Modules)

	f := c.Binding("tasks.update_task")
	require.NotNil(t, f)
	assert.Equal(t, "gg.tasks.updateTask", f.FQN)
	assert.Equal(t, "A field that is left out stays as it is.\n\nReturns: Its status.\n\nThrows `TaskError`: If it is missing.", f.Detail)
	assert.Equal(t, "function updateTask(id: string, changes: Changes = {}): Status", f.Signatures[0].Text)
	assert.Equal(t, catalogue.Parameter{
		Name: "changes", Type: "Changes", Optional: true, Passed: catalogue.ByPosition, Default: "{}", Description: "What to change.",
		Fields: []catalogue.Parameter{
			{Name: "status", Type: "Status", Optional: true, Passed: catalogue.ByName, Description: "The new status."},
			{Name: "description", Type: "string | null", Optional: true, Passed: catalogue.ByName, Description: "The new description, or `null` to clear it."},
		},
	}, f.Signatures[0].Parameters[1])
	assert.Equal(t, [][]string{{"gg.tasks.Status"}, {"gg.tasks.Changes"}, {"gg.tasks.TaskError"}}, [][]string{f.Returns, f.Types, f.Throws})

	assert.Equal(t, []catalogue.Member{{Name: `"pending"`, Description: "Not begun."}, {Name: `"done"`, Description: "Finished."}}, c.Types[0].Members)
	assert.Equal(t, "interface Changes {\n  status?: Status;\n  description?: string | null;\n}", c.Types[1].Declaration)
	assert.Equal(t, []string{"gg.tasks.Status"}, c.Types[1].Types)
}

func TestJavaScriptKeepsItsTypesInComments(t *testing.T) {
	c := reflectWith(t, "javascript", "", "")
	require.NoError(t, c.Validate())
	assert.Equal(t, "/** @param {string} id @param {Changes} [changes] @returns {Status} */ function updateTask(id, changes = {})",
		c.Binding("tasks.update_task").Signatures[0].Text)
	assert.Equal(t, `/** @typedef {"pending" | "done"} Status */`, c.Types[0].Declaration)
	assert.Equal(t, "/** @typedef {{ status?: Status, description?: string | null }} Changes */", c.Types[1].Declaration)
}

func TestFaultyDocumentationFailsTheBuild(t *testing.T) {
	for problem, plant := range map[string][2]string{
		`the parameter "id" is undocumented`:             {" * @param id The task.\n", ""},
		`"owner", which is not in its signature`:         {" * @returns", " * @param owner Whose it is.\n * @returns"},
		`the parameter "changes.status" is undocumented`: {"/** The new status. */", ""},
		`the member "\"done\"" is undocumented`:          {" * @value done Finished.\n", ""},
		"gg.tasks.updateTask: names no operation":        {" * @operation tasks.update_task\n", ""},
		"gg.tasks.stray: names no operation":             {"/** A failure. */", "export const stray = () => {};\n/** A failure. */"},
		"its brief runs on":                              {"Changes a task.", "Changes\n * a task."},
		`the type "gg.tasks.Changes", which is not in`:   {"export interface Changes", "interface Changes"},
	} {
		t.Run(problem, func(t *testing.T) {
			t.Parallel()
			assert.ErrorContains(t, reflectWith(t, "typescript", plant[0], plant[1]).Validate(), problem)
		})
	}
}
