package opening_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor/opening"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
)

func TestEveryBadEntryIsListed(t *testing.T) {
	_, err := opening.NewPlan(registry.All()[0], operation.Grants{}, config.OpeningTurn{
		Modules:   []string{"file"},
		Functions: []string{"files.readFile", "session.approve", "delegation.transition_state"},
	})
	for _, want := range []string{
		`module "file" (the nearest is files)`, "(the nearest is files.read_file)",
		"cannot hold session.approve", "cannot hold delegation.transition_state",
	} {
		assert.ErrorContains(t, err, want)
	}
}

func TestWhatIsNotGrantedIsSkipped(t *testing.T) {
	settings := config.Default().OpeningTurn
	settings.Functions = []string{"docs.search"}
	plan, err := opening.NewPlan(registry.All()[0], operation.Grants{}, settings)
	require.NoError(t, err)
	assert.Len(t, plan.Warnings, 3)
	assert.False(t, plan.Empty())

	settings.Functions = []string{"files.search", "files.search"}
	plan, err = opening.NewPlan(registry.All()[0], operation.Grants{}, settings)
	require.NoError(t, err)
	assert.Len(t, plan.Warnings, 4)
	assert.True(t, plan.Empty())
}

func TestTheProgramAndItsRefusal(t *testing.T) {
	arm, err := registry.Lookup("javascript")
	require.NoError(t, err)
	grants := operation.Grants{Capabilities: operation.Capabilities()}
	plan, err := opening.NewPlan(arm, grants, config.Default().OpeningTurn)
	require.NoError(t, err)
	run := func(grants operation.Grants) (string, error) {
		box, err := sandbox.New(sandbox.Options{Language: arm, Workspace: t.TempDir(), Grants: grants})
		require.NoError(t, err)
		defer box.Close()
		return plan.Run(t.Context(), box)
	}

	source, err := run(grants)
	require.NoError(t, err)
	assert.Contains(t, source, `import * as gg from "gg";

gg.views.openText("workspace tree", gg.files.tree({ depth: 2 }));
`)
	_, err = run(operation.Grants{})
	assert.ErrorContains(t, err, "gg.files.tree")
}
