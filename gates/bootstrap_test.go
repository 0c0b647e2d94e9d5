package gates_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/config"
	"example.com/gg/internal/executor/opening"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/views"
)

var everything = operation.Grants{Capabilities: operation.Capabilities(), Role: operation.Standard}

// promised compares the headings of the views that are pending with those wanted, leaving out the types that come
// with a function.
func promised(arm *language.Registered, box *sandbox.Sandbox, want []string) ([]views.View, error) {
	types := map[string]bool{}
	for _, declared := range arm.Catalogue().Types {
		types[declared.FQN] = true
	}
	opened := slices.DeleteFunc(box.Views().EndTurn().Opened, func(v views.View) bool { return types[v.Label] })
	var got []string
	for _, view := range opened {
		got = append(got, view.Heading)
	}
	if !slices.Equal(got, want) {
		return nil, fmt.Errorf("the program opened %q, not %q", got, want)
	}
	return opened, nil
}

func openingProgram(t *testing.T, arm *language.Registered, settings config.OpeningTurn) error {
	workspace := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(workspace, "level1", "level2", "level3", "level4"), 0o700))
	plan, err := opening.NewPlan(arm, everything, settings)
	require.NoError(t, err)
	box := gates.Open(t, sandbox.Options{Language: arm, Workspace: workspace})
	if _, err := plan.Run(t.Context(), box); err != nil {
		return err
	}

	var want []string
	if settings.Tree.Included {
		want = append(want, "View: "+opening.TreeLabel)
	}
	for _, id := range settings.Functions {
		want = append(want, "Documentation: "+arm.Spell(id))
	}
	opened, err := promised(arm, box, want)
	problems := gates.Problems{err}
	for _, view := range opened {
		if levels := strings.Count(view.Body, "level"); view.Label == opening.TreeLabel && levels != settings.Tree.Depth {
			problems.Addf("the tree has %d levels, not %d", levels, settings.Tree.Depth)
		}
	}
	return problems.Err()
}

func docsProgram(t *testing.T, arm *language.Registered) error {
	var keys, want []string
	for _, f := range arm.Catalogue().Functions {
		if everything.Allows(f.Operation) {
			keys, want = append(keys, f.FQN), append(want, "Documentation: "+f.FQN)
		}
	}
	source, err := arm.DocsProgram(keys)
	require.NoError(t, err)
	box := gates.Open(t, sandbox.Options{Language: arm})
	if _, err := box.RunOwn(t.Context(), source); err != nil {
		return err
	}
	_, err = promised(arm, box, want)
	return err
}

func filesProgram(t *testing.T, arm *language.Registered) error {
	files := []language.FileView{
		{Path: `naïve "note" 🦀.txt`},
		{Path: `back\slash\u0041 ?? ${x} {y} %s '`, Offset: 2},
		{Path: "tab\t\x01a\x7f\u2028 #", Limit: 2},
		{Path: "<a>&`b`", Offset: 2, Limit: 1},
	}
	var want []string
	workspace := t.TempDir()
	for i, lines := range []string{"1-3", "2-3", "1-2", "2-2"} {
		require.NoError(t, os.WriteFile(filepath.Join(workspace, files[i].Path), []byte("one\ntwo\nthree\n"), 0o600))
		want = append(want, fmt.Sprintf("File: %s:%s of 3 lines", files[i].Path, lines))
	}
	source, err := arm.FileProgram(files)
	require.NoError(t, err)
	box := gates.Open(t, sandbox.Options{Language: arm, Workspace: workspace})
	if _, err := box.RunOwn(t.Context(), source); err != nil {
		return err
	}
	_, err = promised(arm, box, want)
	return err
}

func TestGeneratedProgramsOpenWhatTheyPromise(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for name, settings := range map[string]config.OpeningTurn{
			"default":   config.Default().OpeningTurn,
			"tree":      {Tree: config.OpeningTree{Included: true, Depth: 3}},
			"functions": {Functions: []string{"shell.shell"}},
		} {
			assert.NoError(t, openingProgram(t, arm, settings), name)
		}
		assert.NoError(t, docsProgram(t, arm))
		assert.NoError(t, filesProgram(t, arm))
	})
}

// blind is an Observer that no call may reach.
type blind struct{ sandbox.Observer }

func TestTheOpeningIsNotOneOfTheModelsPrograms(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		preparations := 0
		counted := gates.WithSource(arm, func(source string) string { preparations++; return source })
		plan, err := opening.NewPlan(counted, everything, config.Default().OpeningTurn)
		require.NoError(t, err)
		for range 2 {
			box := gates.Open(t, sandbox.Options{Language: counted, Observer: blind{}, Limits: sandbox.Limits{TimeoutSecs: 1e-9, MaxMemoryBytes: 1}})
			_, err = plan.Run(t.Context(), box)
			require.NoError(t, err)
		}
		assert.Equal(t, 1, preparations)
	})
}

func TestTheGateCatchesAProgramThatBreaksItsPromise(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		swapping := func(from, to string) *language.Registered {
			return gates.WithSource(arm, strings.NewReplacer(from, to).Replace)
		}
		defaults := config.Default().OpeningTurn
		assert.ErrorContains(t, openingProgram(t, swapping(opening.TreeLabel, "other"), defaults), `did not open the text view "workspace tree"`)
		assert.ErrorContains(t, docsProgram(t, swapping(arm.Spell("files.tree"), arm.Spell("files.list_dir"))), "the program opened")
		assert.ErrorContains(t, filesProgram(t, swapping(`\\u0041`, "A")), "program_api_error")
	})
}
