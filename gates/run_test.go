package gates_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/gg"
	"example.com/gg/internal/language"
	"example.com/gg/internal/model/modeltest"
)

// repairs has a scripted model look round a sample project, misspell a call, and then mend the project's failing test.
func repairs(t *testing.T, arm *language.Registered, name, repair string) error {
	workspace := t.TempDir()
	for _, name := range []string{"sum.sh", "test.sh"} {
		require.NoError(t, os.WriteFile(filepath.Join(workspace, name), []byte(gates.Read(t, "testdata/sample/"+name)), 0o600))
	}
	edit := arm.Catalogue().Binding("files.edit_file")
	server := modeltest.Serve(t, modeltest.Script(
		modeltest.Step{Programs: []string{gates.Program(t, arm, "run/look")}},
		modeltest.Step{Programs: []string{strings.Replace(repair, edit.Name, edit.Name+"s", 1)}},
		modeltest.Step{Programs: []string{repair}},
	))
	result, err := gg.Run(t.Context(), gg.RunOptions{
		Options: gg.Options{Language: arm.ID, Workspace: workspace}, Task: "Make the test pass.",
		Model: name, BaseURL: server.URL(name), Runs: t.TempDir(), MaxTurns: 3,
	})
	require.NoError(t, err)
	if result.Status != gg.Completed {
		return fmt.Errorf("the run ended as %s: %s", result.Status, result.Error)
	}

	var problems gates.Problems
	requests := server.Requests()
	last := requests[len(requests)-1].Messages
	var read strings.Builder
	for _, message := range last {
		read.WriteString(message.Text + "\n")
	}
	for _, want := range []string{"View: workspace tree\n----\n", "Documentation: " + edit.FQN + "\n----\n", edit.Brief, "FAIL: 2 + 3 gave -1"} {
		if !strings.Contains(read.String(), want) {
			problems.Addf("the model never read %q", want)
		}
	}
	printed, err := gg.Prompt(gg.PromptOptions{Options: gg.Options{Language: arm.ID, Workspace: workspace}})
	require.NoError(t, err)
	if printed != requests[0].System {
		problems.Addf("gg prompt is not what the model was sent")
	}
	heading := "Runtime error\n----\n"
	if arm.Checker != "" {
		heading = "Compiler error\n----\n"
	}
	if text := last[len(last)-1].Text; !strings.HasPrefix(text, heading) || !strings.Contains(text, edit.Name+"s") {
		problems.Addf("the mistake was reported as %q", text)
	}
	for i := 1; i < len(requests); i++ {
		before := requests[i-1]
		if requests[i].System != before.System || !assert.ObjectsAreEqual(before.Messages, requests[i].Messages[:len(before.Messages)]) {
			problems.Addf("request %d does not extend the one before it", i+1)
		}
	}
	return problems.Err()
}

func TestAScriptedModelRepairsAProject(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for _, name := range modeltest.Models {
			t.Run(name, func(t *testing.T) { assert.NoError(t, repairs(t, arm, name, gates.Program(t, arm, "run/repair"))) })
		}
		t.Run("planted", func(t *testing.T) {
			wrong := strings.Replace(gates.Program(t, arm, "run/repair"), " + ", " * ", 1)
			assert.ErrorContains(t, repairs(t, arm, modeltest.Models[0], wrong), "ended as exhausted")
		})
	})
}

func TestTheFirstRequestIsSmallAndShowsTheWholeTopLevel(t *testing.T) {
	workspace := t.TempDir()
	for i := range 10_000 {
		path := filepath.Join(workspace, fmt.Sprintf("package-%d/module_number_%d.txt", i%50, i))
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, nil, 0o600))
	}
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for _, name := range modeltest.Models {
			server := modeltest.Serve(t, modeltest.Script(modeltest.Step{Text: "Hello."}))
			_, err := gg.Run(t.Context(), gg.RunOptions{
				Options: gg.Options{Language: arm.ID, Workspace: workspace}, Task: "Look.", Model: name, BaseURL: server.URL(name), Runs: t.TempDir(), MaxTurns: 1,
			})
			require.NoError(t, err)
			body := string(server.Requests()[0].Body)
			t.Logf("%s: %d bytes", name, len(body))
			assert.LessOrEqual(t, len(body), 16_000, name)
			assert.Equal(t, 50, strings.Count(body, "package-"), name)
		}
	})
}
