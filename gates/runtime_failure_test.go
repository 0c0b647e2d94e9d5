package gates_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
)

// shapes are the faults that every arm has a program for, with the one type that each is filed under. A language that
// lacks one says why in failures/SHAPE.absent, and one whose checker refuses the program expects a transpile_ type.
var shapes = map[string]sandbox.ErrorType{
	"api_error": sandbox.ProgramAPIError,
	"throw":     sandbox.ProgramThrow,
	"null":      sandbox.ProgramThrow,
	"divide":    sandbox.ProgramThrow,
	"assertion": sandbox.ProgramThrow,
	"index":     sandbox.ProgramThrow,
	"recursion": sandbox.ProgramThrow,
	"abort":     sandbox.ProgramThrow,
	"exit":      sandbox.ProgramExit,
	"loop":      sandbox.SandboxTimeout,
	"sleep":     sandbox.SandboxTimeout,
	"memory":    sandbox.SandboxOutOfMemory,
	// A status from the entry point is an exit and an error from it is a throw, so the language decides.
	"failure_value": "",
	"compile_error": "",
}

func TestEveryFailureIsReported(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		programs := gates.Programs(t, arm, "failures")
		stems := slices.Sorted(maps.Keys(programs))
		assert.NoError(t, gates.RuntimeFailureExemptions.Unchecked(arm.ID, stems))
		for _, stem := range stems {
			t.Run(stem, func(t *testing.T) {
				t.Parallel()
				problem := gates.FailsAsExpected(t, arm, programs[stem])
				assert.NoError(t, gates.RuntimeFailureExemptions.Judge(gates.Cell{Arm: arm.ID, Check: stem}, problem))
			})
		}
	})
}

func TestEndlessExpansionIsTheAuthorsFailure(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		programs := gates.Programs(t, arm, "failures/expansion")
		assert.Equal(t, arm.Checker != "", len(programs) > 0, "just the arms with a checker have such programs")
		// One at a time, since each may take a compiler's whole memory.
		for _, stem := range slices.Sorted(maps.Keys(programs)) {
			t.Run(stem, func(t *testing.T) { assert.NoError(t, gates.IsRejectedAndSurvived(t, arm, programs[stem])) })
		}
	})
}

func TestTheGateCatchesAMishandledExpansion(t *testing.T) {
	const source = `// ###? transpile_compile "endless"`
	plants := map[string]language.Error{
		"filed as":         {Band: language.Toolchain, Message: "endless"},
		"the report takes": {Band: language.Compile, Message: strings.Repeat("endless\n", 1100)},
		"the next turn":    {Band: language.Compile, Message: "endless"},
	}
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for caught, rejection := range plants {
			rejecting := gates.WithPrepare(arm, func(*language.Context, language.Program) (language.Prepared, error) {
				return language.Prepared{}, &rejection
			})
			assert.ErrorContains(t, gates.IsRejectedAndSurvived(t, rejecting, source), caught)
		}
	})
}

func everyShape(t *testing.T, arm *language.Registered, programs map[string]string) error {
	var problems gates.Problems
	for shape, errorType := range shapes {
		source, present := programs[shape]
		if !present {
			if reason, _ := os.ReadFile(filepath.Join(gates.Dir(arm), "failures", shape+".absent")); strings.TrimSpace(string(reason)) == "" {
				problems.Addf("the shape %s has no program, and no reason in %[1]s.absent", shape)
			}
			continue
		}
		want := gates.Expect(t, source)
		if errorType != "" && errorType != want.Type && !gates.Rejected(want.Type) {
			problems.Addf("%s expects %s, where every arm has %s", shape, want.Type, errorType)
		}
		if want.Line == 1 {
			problems.Addf("%s: a fault on line 1 cannot show a shifted number", shape)
		}
	}
	return problems.Err()
}

func TestEveryShapeHasAProgramAndOneType(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		assert.NoError(t, everyShape(t, arm, gates.Programs(t, arm, "failures")))
	})
}

func TestTheGateCatchesAMissingOrMisfiledShape(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		programs := gates.Programs(t, arm, "failures")
		programs["throw"] = programs["loop"]
		delete(programs, "loop")
		problems := everyShape(t, arm, programs)
		assert.ErrorContains(t, problems, "loop has no program")
		assert.ErrorContains(t, problems, "throw expects sandbox_timeout")
	})
}

func TestTheGateCatchesASpoiledReport(t *testing.T) {
	plants := map[string]func(*language.Fault){
		"located at":              func(f *language.Fault) { f.Location.Line++ },
		"filed as":                func(f *language.Fault) { f.Kind = language.Trap },
		"does not name the fault": func(f *language.Fault) { f.Message = f.Location.String() },
		"host path":               func(f *language.Fault) { f.Message += " in /tmp/gg-compile-1/work" },
	}
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for caught, spoil := range plants {
			assert.ErrorContains(t, gates.FailsAsExpected(t, gates.WithFaults(arm, spoil), gates.Program(t, arm, "failures/throw")), caught)
		}
	})
}
