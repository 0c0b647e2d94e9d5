package docs_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sdk/docs"
)

// everyday holds what someone might search for, by the operation that they want.
var everyday = map[string][]string{
	"files.search":              {"grep", "search for text in files", "find a string in the code", "regex search"},
	"files.remove":              {"delete file", "rm -rf", "remove a folder", "delete a directory"},
	"files.list_dir":            {"ls", "list files in a directory", "what is in this folder"},
	"shell.shell":               {"bash", "shell", "run a command", "execute a script", "run the tests", "npm install", "exec a command"},
	"files.make_dir":            {"mkdir", "create a directory", "make a new folder"},
	"files.edit_file":           {"replace text", "edit a file", "sed", "change a line in a file"},
	"files.read_file":           {"cat", "read a file", "get the contents of a file"},
	"files.write_file":          {"write a file", "save text to a file", "create a new file"},
	"files.move":                {"rename a file", "mv"},
	"files.copy":                {"copy a folder", "cp"},
	"files.glob":                {"find files by name", "glob", "all files with an extension"},
	"files.stat":                {"check if a file exists", "size of a file"},
	"files.set_mode":            {"chmod", "make a script executable"},
	"files.tree":                {"show the project structure", "tree"},
	"files.read_bytes":          {"read a binary file"},
	"shell.start":               {"start a server in the background"},
	"shell.stop":                {"kill a process"},
	"views.open_text":           {"print", "show a result"},
	"views.open_file":           {"look at an image", "view a file"},
	"session.finish":            {"done", "finish", "give the final answer"},
	"tasks.add_task":            {"add a todo"},
	"delegation.spawn_subagent": {"delegate to another agent", "start a subagent"},
	"skills.read_skill":         {"load a skill"},
	"context.compact":           {"summarize the conversation"},
}

func TestEverydayWordsFindTheRightFunctionFirst(t *testing.T) {
	for _, arm := range registry.All() {
		index := docs.NewIndex(arm.Catalogue(), func(string) bool { return true })
		first := func(phrase string) []string { return keys(t, index, docs.Query{Text: phrase, Limit: 1}) }
		for id, phrases := range everyday {
			for _, phrase := range phrases {
				assert.Equal(t, []string{arm.Spell(id)}, first(phrase), "%s: %q", arm.ID, phrase)
			}
		}
		for _, id := range operation.IDs() {
			assert.Equal(t, []string{arm.Spell(id)}, first(id), arm.ID)
			assert.Equal(t, []string{arm.Spell(id)}, first(arm.Spell(id)), arm.ID)
		}
	}
}

func TestOneSearchIsEnoughToMakeTheCall(t *testing.T) {
	for _, arm := range registry.All() {
		index, query := docs.NewIndex(arm.Catalogue(), func(string) bool { return true }), docs.Query{Text: "bash", Limit: 1}
		page, err := index.Search(query)
		require.NoError(t, err)
		assert.Regexp(t, `(?i)run\(.*command`, page.Hits[0].Signature)
		assert.Regexp(t, `(?is)\n  [^\n]*run\(.*Types that the first hits use:.*exit_?code.*To import:\n[^\n]*gg`, index.Results(query, page))
	}
}

func TestEachTypeOfTheCoreOpensByEitherName(t *testing.T) {
	for _, arm := range registry.All() {
		index := docs.NewIndex(arm.Catalogue(), func(string) bool { return false })
		for _, declared := range arm.Catalogue().Types {
			for _, name := range []string{declared.FQN, "gg" + arm.Separator + declared.Name} {
				_, err := index.Show(name, docs.ViewTypes{})
				assert.Equal(t, declared.Module == "core", err == nil, name)
			}
		}
	}
}
