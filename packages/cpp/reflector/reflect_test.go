package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bazelbuild/rules_go/go/runfiles"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language/catalogue"
)

// reflectEdited reflects and validates the SDK in testdata, with each old string of the pairs replaced by the new one.
func reflectEdited(t *testing.T, pairs ...string) (*catalogue.Catalogue, error) {
	t.Helper()
	wasiSDK, err := runfiles.Rlocation(os.Getenv("WASI_SDK"))
	require.NoError(t, err)

	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "gg"), 0o755))
	for _, name := range []string{"gg.hpp", "gg/tasks.hpp", "prelude.hpp"} {
		source, err := os.ReadFile(filepath.Join("testdata", name))
		require.NoError(t, err)
		edited := strings.NewReplacer(pairs...).Replace(string(source))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(edited), 0o644))
	}
	c, err := reflectSDK(wasiSDK, filepath.Join(dir, "gg.hpp"), filepath.Join(dir, "prelude.hpp"))
	if err != nil {
		return nil, err
	}
	return c, c.Validate()
}

func reflected(t *testing.T, pairs ...string) *catalogue.Catalogue {
	t.Helper()
	c, err := reflectEdited(t, pairs...)
	require.NoError(t, err)
	return c
}

func TestModulesAndLibraries(t *testing.T) {
	c := reflected(t)
	assert.Equal(t, []catalogue.Module{
		{ID: "tasks", Path: "gg::tasks", Prose: catalogue.Prose{Brief: "Keep a list."}, Import: "#include <gg/tasks.hpp>"},
	}, c.Modules)
	assert.Equal(t, []catalogue.LibraryGroup{
		{Heading: "Containers", Names: []string{"<map>", "<vector>"}},
		{Heading: "Text", Names: []string{"<string>"}},
	}, c.Libraries)
}

func TestAFunction(t *testing.T) {
	assert.Equal(t, &catalogue.Function{
		Operation: "tasks.add_task", Module: "tasks", Kind: catalogue.KindFunction, Name: "add_task", FQN: "gg::tasks::add_task",
		Prose: catalogue.Prose{
			Brief: "Adds a task.",
			Detail: "It is kept in a `std::vector<task>` & never lost – ever.\n\n" +
				"```cpp\nif (true)\n  add_task(1);\n```\n\n" +
				"Returns: The task.\n\nThrows `failure`: if the id is taken.",
		},
		Signatures: []catalogue.Signature{{
			Text: "gg::tasks::outcome gg::tasks::add_task(int id, const gg::tasks::add_options& options = {})",
			Parameters: []catalogue.Parameter{
				{Name: "id", Type: "int", Passed: catalogue.ByPosition, Description: "The task's id."},
				{
					Name: "options", Type: "const gg::tasks::add_options&", Optional: true, Passed: catalogue.ByPosition,
					Default: "{}", Description: "The rest.",
					Fields: []catalogue.Parameter{
						{Name: "note", Type: "std::optional<int>", Optional: true, Passed: catalogue.ByName, Description: "The task's note."},
						{
							Name: "level", Type: "gg::tasks::urgency", Optional: true, Passed: catalogue.ByName,
							Default: "urgency::low", Description: "Its urgency.",
						},
					},
				},
			},
		}},
		Returns: []string{"gg::tasks::outcome"},
		Types:   []string{"gg::tasks::add_options", "gg::tasks::urgency"},
		Throws:  []string{"gg::tasks::failure"},
	}, reflected(t).Binding("tasks.add_task"))
}

func TestOverloadsAndAliases(t *testing.T) {
	c := reflected(t)
	require.Len(t, c.Functions, 3)
	overloads := c.Binding("tasks.complete_task").Signatures
	require.Len(t, overloads, 2)
	assert.Equal(t, `void gg::tasks::complete_task(const char* name = "last")`, overloads[1].Text)

	alias := c.Functions[2]
	assert.Equal(t, "gg::tasks::complete_task", alias.AliasOf)
	assert.Equal(t, "gg::tasks::task", alias.Receiver)
	assert.Equal(t, "void gg::tasks::task::complete() const", alias.Signatures[0].Text)
}

func TestTypes(t *testing.T) {
	types := map[string]catalogue.Type{}
	for _, declared := range reflected(t).Types {
		types[declared.Name] = declared
	}
	assert.Equal(t, "class failure {\npublic:\n  int code() const;\n};", types["failure"].Declaration)
	assert.Equal(t, []catalogue.Member{{Name: "code()", Type: "int", Description: "Its number."}}, types["failure"].Members)
	assert.Equal(t, "enum class urgency {\n  low,\n};", types["urgency"].Declaration)
	assert.Equal(t, []string{"gg::tasks::task::complete"}, types["task"].Methods)
	assert.Equal(t, []string{"gg::tasks::task", "gg::tasks::failure"}, types["outcome"].Types)
}

func TestOnlyPublicMembersWithThreeSlashesAreShown(t *testing.T) {
	text := func(c *catalogue.Catalogue) string {
		data, err := json.Marshal(c)
		require.NoError(t, err)
		return string(data)
	}
	assert.NotRegexp(t, "secret|Not for models|Private", text(reflected(t)))
	assert.Contains(t, text(reflected(t, "  // Not for models.", "  /// For models.")), "secret_field")
}

func TestEditingACommentChangesTheCatalogue(t *testing.T) {
	assert.Equal(t, "Appends a chore.", reflected(t, "Adds a task.", "Appends a chore.").Binding("tasks.add_task").Brief)
}

func TestLineEndsMakeNoDifference(t *testing.T) {
	assert.Equal(t, reflected(t), reflected(t, "\n", "\r\n"))
}

func TestFaultsAreRefusedByName(t *testing.T) {
	for name, fault := range map[string]struct{ old, planted, want string }{
		"a param that names no argument": {`\param number`, `\param numero`, "parameter 'numero' not found"},
		"an undocumented argument":       {`\param number Its`, "Its", `gg::tasks::complete_task: the parameter "number" is undocumented`},
		"a function with no operation":   {"<ggop>tasks.add_task</ggop>", "", "gg::tasks::add_task: names no operation"},
		"a method with no operation":     {"<ggop-alias>tasks.complete_task</ggop-alias>", "", "task::complete: names no operation"},
		"a first line that runs on":      {"Adds a task.", "Adds a\n/// task.", "gg::tasks::add_task: its brief runs on"},
		"no brief":                       {"/// Marks a task done.\n", "", "gg::tasks::complete_task: its brief is blank"},
		"an alias of nothing":            {"alias>tasks.complete_task", "alias>tasks.remove_task", "which no <ggop> binds"},
		"an unknown exception":           {`\throws failure`, `\throws mishap`, `refers to the type "mishap"`},
		"a namespace with no module":     {"<ggmodule>tasks</ggmodule>", "", "gg::tasks: is documented"},
		"a documented variable":          {"// Not for models.\nvoid secret_function()", "/// A count.\nint count", "no place for a VarDecl"},
		"a library under no heading":     {"// == Containers ==", "", "<map> stands under no"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := reflectEdited(t, fault.old, fault.planted)
			assert.ErrorContains(t, err, fault.want)
		})
	}
}
