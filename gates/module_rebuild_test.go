package gates_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/executor/lib"
	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/code"
)

const marker = "rebuild-marker"

// loaded is an agent with one module.
type loaded struct {
	gates.Builds
	box    *sandbox.Sandbox
	module *language.BuiltModule
}

func load(t *testing.T, arm *language.Registered) *loaded {
	l := &loaded{}
	l.box = gates.Open(t, sandbox.Options{Language: l.Watch(arm)})
	l.module = gates.Load(t, l.box, gates.MarkedModule(t, arm, marker))
	return l
}

func (l *loaded) use(t *testing.T) error {
	return gates.Uses(t, l.box, gates.Key, marker, func(ctx context.Context, source string) (*sandbox.Outcome, error) {
		return l.box.RunJob(ctx, sandbox.Job{Source: source, Modules: []*language.BuiltModule{l.module}})
	})
}

// rebuilt takes away each kept file in turn, and then all of them.
func rebuilt(t *testing.T, arm *language.Registered) error {
	var problems gates.Problems
	l := load(t, arm)
	for _, path := range append(slices.Sorted(maps.Keys(l.Kept(t))), l.Dir) {
		require.NoError(t, os.RemoveAll(path))
		if err := l.use(t); err != nil {
			problems.Addf("without %s: %w", path, err)
		}
	}
	return problems.Err()
}

func lowering(err error) bool {
	rejection, rejected := errors.AsType[*language.Error](err)
	return rejected && rejection.Band == language.Lowering
}

// refusedAgain leaves an arm nothing but faulty source to rebuild from. One that needs no rebuild carries on.
func refusedAgain(t *testing.T, arm *language.Registered) error {
	l := load(t, arm)
	if len(l.Kept(t)) == 0 {
		return nil
	}
	require.NoError(t, os.RemoveAll(l.Dir))
	l.module.Source = gates.Module(t, arm, "failures/compile_error").Source
	if err := l.use(t); err != nil && !lowering(err) {
		return fmt.Errorf("a failed rebuild is not a lowering failure: %w", err)
	}
	return nil
}

func TestAKeptFileThatHasGoneIsRebuilt(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) { assert.NoError(t, rebuilt(t, arm)) })
}

func TestARebuildThatTheArmRefusesIsNotTheProgramsFault(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) { assert.NoError(t, refusedAgain(t, arm)) })
}

func TestARebuildThatTheLoaderAsksForIsNotTheProgramsFault(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		refuse := false
		fickle := gates.WithPrepareModule(arm, func(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
			if refuse {
				return nil, &language.Error{Band: language.Compile, Message: "refused this time"}
			}
			return arm.Arm.PrepareModule(ctx, module)
		})
		loader := lib.New(&journal.Journal{}, gates.Open(t, sandbox.Options{Language: fickle}))
		for _, version := range []string{"accepted", "refused"} {
			_, err := loader.Use(t.Context(), code.Code{Owner: gates.Key, Name: gates.Key, Module: gates.MarkedModule(t, arm, version).Source})
			require.NoError(t, err)
			refuse = true
		}
		_, err := loader.Run(t.Context(), gates.Importer(t, arm, "use", gates.Key))
		assert.True(t, lowering(err), "%v", err)
		assert.ErrorContains(t, err, "refused this time")
	})
}

func TestTheGateCatchesAnArmThatBlamesTheProgramForALostFile(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		file := language.ModuleDir("planted") + "/artifact"
		brittle := gates.WithPrepare(arm, func(ctx *language.Context, program language.Program) (language.Prepared, error) {
			if _, err := ctx.ReadFile(file); err != nil {
				return language.Prepared{}, &language.Error{Band: language.Compile, Message: "the artifact has gone"}
			}
			return arm.Arm.Prepare(ctx, program)
		})
		brittle = gates.WithPrepareModule(brittle, func(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
			built, err := arm.Arm.PrepareModule(ctx, module)
			return built, errors.Join(err, ctx.ResetModule("planted"), ctx.WriteFile(file, nil))
		})
		assert.ErrorContains(t, rebuilt(t, brittle), "planted/artifact: transpile_compile")
		assert.ErrorContains(t, refusedAgain(t, brittle), "not a lowering failure")
	})
}
