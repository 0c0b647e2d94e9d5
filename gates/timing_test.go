package gates_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
)

func timing(t *testing.T, arm *language.Registered) error {
	var problems gates.Problems
	programs := map[string]string{"an accepted program": gates.Program(t, arm, "marker")}
	if source, present := gates.Programs(t, arm, "failures")["compile_error"]; present {
		programs["a rejected program"] = source
	}
	for name, source := range programs {
		outcome := gates.Run(t, sandbox.Options{Language: arm}, source)
		var stages time.Duration
		for _, stage := range outcome.Stages {
			stages += stage.Took
		}
		switch {
		case outcome.CompileTime < stages:
			problems.Addf("%s spent %s in compilers, and %s is reported", name, stages, outcome.CompileTime)
		case arm.Checker == "" && outcome.CompileTime != 0:
			problems.Addf("%s has a compile time without a checker", name)
		case arm.Checker != "" && stages == 0:
			problems.Addf("%s never met %s", name, arm.Checker)
		}
	}
	return problems.Err()
}

func TestACheckerIsTimedOnSuccessAndOnFailure(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) { assert.NoError(t, timing(t, arm)) })
}

func TestABrokenCheckerIsTimed(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		broken := gates.WithDescriptor(gates.WithPrepare(arm, func(ctx *language.Context, _ language.Program) (language.Prepared, error) {
			_, err := ctx.Run(language.Compiler{Stage: "compile", Path: "missing/compiler"})
			return language.Prepared{}, err
		}), func(d *language.Descriptor) { d.Checker = "compiler" })
		outcome, err := gates.Open(t, sandbox.Options{Language: broken}).Run(t.Context(), "")
		assert.ErrorContains(t, err, "toolchain failure")
		assert.Positive(t, outcome.CompileTime)
	})
}

func TestTheGateCatchesAWronglyDeclaredChecker(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		checker, caught := "", "in compilers, and 0s is reported"
		if arm.Checker == "" {
			checker, caught = "invented", "never met invented"
		}
		assert.ErrorContains(t, timing(t, gates.WithDescriptor(arm, func(d *language.Descriptor) { d.Checker = checker })), caught)
	})
}
