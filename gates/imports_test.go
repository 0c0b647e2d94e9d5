package gates_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
)

func needsImports(t *testing.T, arm *language.Registered) error {
	var problems gates.Problems
	programs := gates.Programs(t, arm, "imports")
	for name, needed := range map[string]bool{"sdk": true, "library": arm.Catalogue().Libraries != nil} {
		if !needed {
			continue
		}
		if source, present := programs[name]; !present {
			problems.Addf("there is no program imports/%s", name)
		} else if want := gates.Expect(t, source).Type; !gates.Rejected(want) && want != sandbox.ProgramUnknownName {
			problems.Addf("imports/%s expects %s, which is not the type of an unknown name", name, want)
		}
	}
	for name, source := range programs {
		if err := gates.FailsAsExpected(t, arm, source); err != nil {
			problems.Addf("imports/%s: %w", name, err)
		}
	}
	return problems.Err()
}

func TestNoNameIsInScopeWithoutItsImport(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) { assert.NoError(t, needsImports(t, arm)) })
}

func TestTheGateCatchesASuppliedImport(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		var preamble string
		for _, module := range arm.Catalogue().Modules {
			if !strings.Contains(preamble, module.Import+"\n") {
				preamble += module.Import + "\n"
			}
		}
		helpful := gates.WithSource(arm, func(source string) string { return preamble + source })
		assert.ErrorContains(t, needsImports(t, helpful), "imports/sdk: the program succeeded")
	})
}
