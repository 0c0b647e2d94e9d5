package gates_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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
		} else if want := gates.Expect(t, source).Type; !unknownName(want) {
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

// withSDK returns the arm, importing on each program's behalf the modules that it names, since an unused import may be
// an error. They go before the program's first import of the same form, or else at the top.
func withSDK(arm *language.Registered) *language.Registered {
	return gates.WithSource(arm, func(source string) string {
		supplied := source
		for _, module := range arm.Catalogue().Modules {
			if line := module.Import + "\n"; strings.Contains(strings.ToLower(source), module.ID) && !strings.Contains(supplied, line) {
				at := max(strings.Index("\n"+supplied, "\n"+strings.Fields(line)[0]+" "), 0)
				supplied = supplied[:at] + line + supplied[at:]
			}
		}
		return supplied
	})
}

func TestTheGateCatchesASuppliedImport(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		assert.ErrorContains(t, needsImports(t, withSDK(arm)), "imports/sdk: the program succeeded")
	})
}

func unknownName(errorType sandbox.ErrorType) bool {
	return gates.Rejected(errorType) || errorType == sandbox.ProgramUnknownName
}

// moduleNeedsImport runs modules/use without its import line.
func moduleNeedsImport(t *testing.T, arm *language.Registered) error {
	source := strings.Replace(gates.Importer(t, arm, "use", gates.Key), gates.Import(arm, gates.Key), "", 1)
	outcome, err := gates.RunWith(t.Context(), gates.Open(t, sandbox.Options{Language: arm}), source, gates.MarkedModule(t, arm, "unimported"))
	require.NoError(t, err)
	above, _, _ := strings.Cut(source, gates.Access(t, arm, gates.Key))
	switch got, line := outcome.Failure, uint32(strings.Count(above, "\n")+1); {
	case got == nil:
		return errors.New("the program reached a module that it did not import")
	case !unknownName(got.Type) || got.Location == nil || got.Location.File != arm.ProgramFile || got.Location.Line != line:
		return fmt.Errorf("the report is %s at %v, not of an unknown name at line %d:\n%s", got.Type, got.Location, line, got.Text)
	}
	return nil
}

func moduleKeepsItsImports(t *testing.T, arm *language.Registered) error {
	source := gates.Importer(t, arm, "leak", gates.Key)
	if want := gates.Expect(t, source).Type; !unknownName(want) {
		return fmt.Errorf("modules/leak expects %s, which is not the type of an unknown name", want)
	}
	return gates.FailsAsExpected(t, arm, source, gates.MarkedModule(t, arm, "leak"))
}

func TestAModuleNeedsItsImportAndBringsNoOther(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		assert.NoError(t, moduleNeedsImport(t, arm))
		assert.NoError(t, moduleKeepsItsImports(t, arm))
	})
}

func TestTheGateCatchesASuppliedModuleAndALeakedSDK(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		helpful := gates.WithSource(arm, func(string) string { return gates.Importer(t, arm, "use", gates.Key) })
		assert.ErrorContains(t, moduleNeedsImport(t, helpful), "did not import")
		assert.ErrorContains(t, moduleKeepsItsImports(t, withSDK(arm)), "the program succeeded")
	})
}
