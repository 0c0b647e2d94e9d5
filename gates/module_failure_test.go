package gates_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
)

// faultyModules returns the arm's modules/failures, by stem.
func faultyModules(t *testing.T, arm *language.Registered) map[string]language.Module {
	require.NotEmpty(t, arm.Modules.Extensions)
	extension := arm.Modules.Extensions[0]
	paths, err := filepath.Glob(filepath.Join(gates.Dir(arm), "modules", "failures", "*"+extension))
	require.NoError(t, err)
	modules := map[string]language.Module{}
	for _, path := range paths {
		stem := strings.TrimSuffix(filepath.Base(path), extension)
		modules[stem] = gates.Module(t, arm, "failures/"+stem)
	}
	return modules
}

func TestAFaultInAModuleIsReportedAtItsAuthorsLine(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for stem, module := range faultyModules(t, arm) {
			t.Run(stem, func(t *testing.T) {
				t.Parallel()
				assert.NoError(t, gates.ModuleFailsAsExpected(t, arm, module))
				module.Source = "\uFEFF" + strings.ReplaceAll(module.Source, "\n", "\r\n")
				assert.NoError(t, gates.ModuleFailsAsExpected(t, arm, module), "as Windows saves it")
			})
		}
	})
}

// everyShape asks for the type that the fault has in a program, except that any arm may refuse a module as it loads it.
func everyShape(t *testing.T, arm *language.Registered, modules map[string]language.Module) error {
	var problems gates.Problems
	for _, shape := range []string{"throw", "compile_error"} {
		module, present := modules[shape]
		if !present {
			problems.Addf("the shape %s has no module", shape)
			continue
		}
		want, inProgram := gates.Expect(t, module.Source), gates.Expect(t, gates.Program(t, arm, "failures/"+shape))
		if refused := shape == "compile_error" && gates.Rejected(want.Type); !refused && want.Type != inProgram.Type {
			problems.Addf("%s expects %s, where a program has %s", shape, want.Type, inProgram.Type)
		}
		if want.Line < 2 {
			problems.Addf("%s: only a fault located below line 1 can show a shifted number", shape)
		}
	}
	return problems.Err()
}

func TestEveryShapeHasAModuleAndOneType(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		assert.NoError(t, everyShape(t, arm, faultyModules(t, arm)))
	})
}

func TestTheGateCatchesAMissingOrMisfiledShape(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		module := gates.Module(t, arm, "failures/throw")
		module.Source = strings.ReplaceAll(module.Source, string(sandbox.ProgramThrow), string(sandbox.SandboxTrap))
		problems := everyShape(t, arm, map[string]language.Module{"throw": module})
		assert.ErrorContains(t, problems, "compile_error has no module")
		assert.ErrorContains(t, problems, "throw expects sandbox_trap")
	})
}

func TestTheGateCatchesAMisplacedFault(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		throw := gates.Module(t, arm, "failures/throw")
		shifted := gates.WithModuleSource(arm, func(source string) string { return "\n" + source })
		assert.ErrorContains(t, gates.ModuleFailsAsExpected(t, shifted, throw), "located at")
		assert.ErrorContains(t, gates.ModuleFailsAsExpected(t, shifted, gates.Module(t, arm, "failures/compile_error")), "located at")
		inProgram := gates.WithFaults(arm, func(fault *language.Fault) { fault.Location.File = arm.ProgramFile })
		assert.ErrorContains(t, gates.ModuleFailsAsExpected(t, inProgram, throw), "located at")
	})
}
