package gates_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
)

// meeting returns a function that holds each of the agents that run at once until all have called it, so that a
// planted race is always lost.
func meeting() func() {
	var calls atomic.Int32
	all := make(chan struct{})
	return func() {
		switch call := calls.Add(1); {
		case call == 2*gates.Batch:
			close(all)
		case call > gates.Batch:
			<-all
		}
	}
}

func memoised(arm *language.Registered, key func(language.Program) int) gates.Prepare {
	var cache sync.Map
	return func(ctx *language.Context, program language.Program) (language.Prepared, error) {
		prepare, _ := cache.LoadOrStore(key(program), sync.OnceValues(func() (language.Prepared, error) {
			return arm.Arm.Prepare(ctx, program)
		}))
		return prepare.(func() (language.Prepared, error))()
	}
}

var plants = map[string]struct {
	caught string
	plant  func(*testing.T, *language.Registered) gates.Prepare
}{
	"shared output tree": {`marker-[345] showed \["isolation-marker-[345]"\]`, func(t *testing.T, arm *language.Registered) gates.Prepare {
		output, meet := filepath.Join(t.TempDir(), "output"), meeting()
		var writing sync.Mutex
		return func(ctx *language.Context, program language.Program) (language.Prepared, error) {
			prepared, err := arm.Arm.Prepare(ctx, program)
			writing.Lock()
			err = errors.Join(err, os.WriteFile(output, append(prepared.Component, prepared.Source...), 0o600))
			writing.Unlock()
			meet()
			artifact, readErr := os.ReadFile(output)
			if arm.Guest == nil {
				return language.Prepared{Component: artifact}, errors.Join(err, readErr)
			}
			return language.Prepared{Source: string(artifact)}, errors.Join(err, readErr)
		}
	}},
	"shared builder": {`marker-[345] showed \["isolation-marker-[345]"\]`, func(_ *testing.T, arm *language.Registered) gates.Prepare {
		var input atomic.Pointer[language.Program]
		meet := meeting()
		return func(ctx *language.Context, program language.Program) (language.Prepared, error) {
			input.Store(&program)
			meet()
			return arm.Arm.Prepare(ctx, *input.Load())
		}
	}},
	"memoised result": {`marker-1 carries isolation-marker-0`, func(_ *testing.T, arm *language.Registered) gates.Prepare {
		return memoised(arm, func(language.Program) int { return 0 })
	}},
	"wrongly keyed cache": {`marker-5 carries isolation-marker-0`, func(_ *testing.T, arm *language.Registered) gates.Prepare {
		return memoised(arm, func(program language.Program) int { return len(program.Source) })
	}},
	"output that escapes the reset": {`marker-2 showed \["isolation-marker-0"\]`, func(_ *testing.T, arm *language.Registered) gates.Prepare {
		return func(ctx *language.Context, program language.Program) (language.Prepared, error) {
			const escaped = "../output"
			stale, err := ctx.ReadFile(escaped)
			if errors.Is(err, fs.ErrNotExist) {
				stale = []byte(program.Source)
				err = ctx.WriteFile(escaped, stale)
			}
			if err != nil {
				return language.Prepared{}, err
			}
			return arm.Arm.Prepare(ctx, language.Program{Source: string(stale)})
		}
	}},
}

func TestTheGateCatchesEachPlantedFault(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for name, fault := range plants {
			t.Run(name, func(t *testing.T) {
				problems := gates.Isolation(t, gates.WithPrepare(arm, fault.plant(t, arm)))
				require.Error(t, problems)
				assert.Regexp(t, fault.caught, problems.Error())
			})
		}
	})
}

var modulePlants = map[string]struct {
	caught string
	plant  func(*language.Registered) *language.Registered
}{
	"builds cached by key": {`marker-1 showed \["isolation-marker-0"\]`, gates.WithBuildsByKey},
	"programs cached without their modules": {`marker-1 carries isolation-marker-0`, func(arm *language.Registered) *language.Registered {
		return gates.WithPrepare(arm, memoised(arm, func(program language.Program) int { return len(program.Source) }))
	}},
	"shared builder": {`marker-[345] showed \["isolation-marker-[345]"\]`, func(arm *language.Registered) *language.Registered {
		var input atomic.Pointer[string]
		meet := meeting()
		return gates.WithModuleSource(arm, func(source string) string {
			input.Store(&source)
			meet()
			return *input.Load()
		})
	}},
	"output that escapes the reset": {`marker-1 found isolation-marker-0`, func(arm *language.Registered) *language.Registered {
		return gates.WithPrepareModule(arm, func(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
			if escaped := language.ModuleDir("escaped"); !ctx.Holds(escaped) {
				if err := ctx.WriteFile(escaped, []byte(module.Source)); err != nil {
					return nil, err
				}
			}
			return arm.Arm.PrepareModule(ctx, module)
		})
	}},
}

func TestTheGateCatchesEachFaultPlantedInTheModuleStep(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for name, fault := range modulePlants {
			t.Run(name, func(t *testing.T) {
				problems := gates.ModuleIsolation(t, fault.plant(arm))
				require.Error(t, problems)
				assert.Regexp(t, fault.caught, problems.Error())
			})
		}
	})
}

func TestTheGateCatchesAWrongDirectory(t *testing.T) {
	trial := func(agent int, marker, dir, found string) *gates.Trial {
		return &gates.Trial{Agent: agent, Marker: marker, Shown: []string{marker}, Dir: dir, Found: []byte(found)}
	}
	first := trial(0, "first", "/a", "")
	assert.NoError(t, gates.JudgeTrials([]*gates.Trial{first, trial(0, "second", "/a", ""), trial(1, "third", "/b", "")}))
	assert.ErrorContains(t, gates.JudgeTrials([]*gates.Trial{first, trial(0, "second", "/b", "")}), "moved")
	assert.ErrorContains(t, gates.JudgeTrials([]*gates.Trial{first, trial(1, "second", "/a", "")}), "share")
	assert.ErrorContains(t, gates.JudgeTrials([]*gates.Trial{first, trial(0, "second", "/a", "first")}), "left in its directory")
	assert.ErrorContains(t, gates.JudgeTrials([]*gates.Trial{first, trial(0, "second", "/a", "f\x00i\x00r\x00s\x00t\x00")}), "left in its directory")
}
