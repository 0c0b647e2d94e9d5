package gates_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/executor/lib"
	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/code"
	"example.com/gg/internal/sdk/skills"
)

const marker = "reuse-marker"

func open(t *testing.T, arm *language.Registered) (*sandbox.Sandbox, *lib.Loader) {
	box := gates.Open(t, sandbox.Options{Language: arm})
	return box, lib.New(&journal.Journal{}, box)
}

// load returns the diagnostics.
func load(t *testing.T, loader code.Loader, module language.Module) string {
	diagnostics, err := loader.Use(t.Context(), code.Code{Owner: module.Key, Name: module.Key, Module: module.Source})
	require.NoError(t, err)
	return diagnostics
}

func untouched(a, b fs.FileInfo) bool { return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) }

// builtOnce reads a skill before each of several programs, by way of the loader that through returns.
func builtOnce(t *testing.T, arm *language.Registered, through func(*lib.Loader) code.Loader) error {
	var problems gates.Problems
	var builds gates.Builds
	box, loader := open(t, builds.Watch(gates.WithPrepare(arm, func(ctx *language.Context, program language.Program) (language.Prepared, error) {
		ctx.Wrote = func(name string, data []byte) {
			if strings.Contains(string(data), marker) {
				problems.Addf("preparing a program wrote the module out again, as %s", name)
			}
		}
		return arm.Arm.Prepare(ctx, program)
	})))
	set := &skills.Set{Skills: []skills.Skill{{Name: gates.Key, Body: "Marks things.", Module: gates.MarkedModule(t, arm, marker).Source}}}
	offered := skills.New(&journal.Journal{}, set, through(loader))
	for turn := range gates.Batch {
		_, err := offered.ReadSkill(t.Context(), gates.Key)
		require.NoError(t, err)
		kept := builds.Kept(t)
		if err := gates.Uses(t, box, gates.Key, marker, loader.Run); err != nil {
			problems.Addf("program %d: %w", turn, err)
		}
		if !maps.EqualFunc(kept, builds.Kept(t), untouched) {
			problems.Addf("program %d changed the files that are kept for modules", turn)
		}
	}
	if builds.Count != 1 {
		problems.Addf("the module was prepared %d times", builds.Count)
	}
	return problems.Err()
}

func directly(loader *lib.Loader) code.Loader { return loader }

// replaced loads new source under a key, and then source that the arm may refuse, which must leave the last in place.
func replaced(t *testing.T, arm *language.Registered) error {
	var problems gates.Problems
	box, loader := open(t, arm)
	for _, version := range []string{"version-1", "version-2"} {
		require.Empty(t, load(t, loader, gates.MarkedModule(t, arm, version)))
		problems = append(problems, gates.Uses(t, box, gates.Key, version, loader.Run))
	}
	if load(t, loader, gates.Module(t, arm, "failures/compile_error")) != "" {
		problems = append(problems, gates.Uses(t, box, gates.Key, "version-2", loader.Run))
	}
	return problems.Err()
}

// idle runs a program that imports no module, and one that imports the other of two.
func idle(t *testing.T, arm *language.Registered) error {
	box, loader := open(t, arm)
	unused := gates.MarkedModule(t, arm, "unused")
	unused.Key, unused.Source = "idle", strings.ReplaceAll(unused.Source, "loaded", "idle")
	require.Empty(t, load(t, loader, unused))
	require.Empty(t, load(t, loader, gates.MarkedModule(t, arm, marker)))
	if err := gates.Failed(loader.Run(t.Context(), gates.Marked(t, arm, "alone"))); err != nil {
		return fmt.Errorf("without an import: %w", err)
	}
	return errors.Join(gates.Shows(box, map[string]string{"marker": "alone"}), gates.Uses(t, box, gates.Key, marker, loader.Run))
}

func TestAModuleIsBuiltOnce(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) { assert.NoError(t, builtOnce(t, arm, directly)) })
}

func TestNewSourceReplacesAKeysBuild(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) { assert.NoError(t, replaced(t, arm)) })
}

func TestAModuleThatIsNotImportedDoesNotRun(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) { assert.NoError(t, idle(t, arm)) })
}

// forgetful loads each module as if for the first time.
type forgetful struct{ *lib.Loader }

func (f forgetful) Use(ctx context.Context, c code.Code) (string, error) {
	f.Unload(c.Owner)
	return f.Loader.Use(ctx, c)
}

func TestTheGateCatchesRepeatedWork(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		wasteful := gates.WithPrepare(arm, func(ctx *language.Context, program language.Program) (language.Prepared, error) {
			prepared, err := arm.Arm.Prepare(ctx, program)
			return prepared, errors.Join(err, ctx.ResetModule("copy"), ctx.WriteFile(language.ModuleDir("copy")+"/source", []byte(program.Modules[0].Source)))
		})
		problems := builtOnce(t, wasteful, func(loader *lib.Loader) code.Loader { return forgetful{loader} })
		assert.ErrorContains(t, problems, "wrote the module out again")
		assert.ErrorContains(t, problems, "changed the files that are kept")
		assert.ErrorContains(t, problems, "prepared 3 times")
	})
}

func TestTheGateCatchesAStaleBuild(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		assert.ErrorContains(t, replaced(t, gates.WithBuildsByKey(arm)), `showed map["loaded":"version-1"`)
	})
}

func TestTheGateCatchesAModuleThatRunsUnasked(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		eager := gates.WithSource(arm, func(string) string { return gates.Importer(t, arm, "use", "idle") })
		assert.ErrorContains(t, idle(t, eager), `"idle":"unused"`)
	})
}
