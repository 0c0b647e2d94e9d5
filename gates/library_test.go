package gates_test

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/language/catalogue"
	"example.com/gg/internal/sandbox"
)

// lastWord finds what to change in a library's name, whatever punctuation the language puts around it.
var lastWord = regexp.MustCompile(`(\w+)(\W*)$`)

var words = regexp.MustCompile(`\w+`)

func importing(t *testing.T, arm *language.Registered, libraries ...string) *sandbox.Failure {
	template := gates.Program(t, arm, "library")
	require.Contains(t, template, "LIBRARY")
	var source strings.Builder
	for line := range strings.Lines(template) {
		if !strings.Contains(line, "LIBRARY") {
			source.WriteString(line)
			continue
		}
		for _, library := range libraries {
			source.WriteString(strings.ReplaceAll(line, "LIBRARY", library))
		}
	}
	return gates.Run(t, sandbox.Options{Language: arm}, source.String()).Failure
}

func everyLibraryImports(t *testing.T, arm *language.Registered) error {
	if failure := importing(t, arm, arm.Catalogue().LibraryNames()...); failure != nil {
		return errors.New(failure.Text)
	}
	return nil
}

func hints(t *testing.T, arm *language.Registered) error {
	var problems gates.Problems
	// Of the names with the fewest parts, the longest is the least likely to be in a report by chance.
	meant := slices.MinFunc(arm.Catalogue().LibraryNames(), func(a, b string) int {
		return cmp.Or(len(words.FindAllString(a, -1))-len(words.FindAllString(b, -1)), len(b)-len(a))
	})
	for _, wrong := range []string{lastWord.ReplaceAllString(meant, "${1}q$2"), lastWord.ReplaceAllString(meant, "qqzzqqzz$2")} {
		failure := importing(t, arm, wrong)
		if failure == nil {
			problems.Addf("importing %s succeeds", wrong)
			continue
		}
		word := lastWord.FindStringSubmatch(wrong)[1]
		if !strings.Contains(failure.Text, word) {
			problems.Addf("the report does not name %s:\n%s", wrong, failure.Text)
		}
		if word != "qqzzqqzz" && !strings.Contains(strings.ReplaceAll(failure.Text, word, ""), meant) {
			problems.Addf("the report of %s does not offer %s:\n%s", wrong, meant, failure.Text)
		}
		// A checker knows nothing of the set, so the hint must be gg's. A guest may write its own.
		hint := arm.LibraryHint(failure.Text)
		if arm.Checker != "" && (hint == "" || !strings.Contains(failure.Text, hint)) {
			problems.Addf("the arm finds no unresolved import in:\n%s", failure.Text)
		}
		if len(hint) > language.MaxHint {
			problems.Addf("the hint for %s takes %d bytes", wrong, len(hint))
		}
	}
	return problems.Err()
}

// eachArmWithASet holds the other arms to having no program for one, so that a reflector cannot lose a set unseen.
func eachArmWithASet(t *testing.T, test func(*testing.T, *language.Registered)) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		if arm.Catalogue().Libraries == nil {
			assert.NotContains(t, gates.Programs(t, arm, ""), "library", "the catalogue declares no library set")
			return
		}
		test(t, arm)
	})
}

func TestEveryLibraryImports(t *testing.T) {
	eachArmWithASet(t, func(t *testing.T, arm *language.Registered) { assert.NoError(t, everyLibraryImports(t, arm)) })
}

func TestAnUnresolvedImportGetsAHint(t *testing.T) {
	eachArmWithASet(t, func(t *testing.T, arm *language.Registered) { assert.NoError(t, hints(t, arm)) })
}

func TestTheGateCatchesAnInventedLibrary(t *testing.T) {
	eachArmWithASet(t, func(t *testing.T, arm *language.Registered) {
		boastful := gates.WithCatalogue(t, arm, func(c *catalogue.Catalogue) {
			c.Libraries[0].Names = append(c.Libraries[0].Names, lastWord.ReplaceAllString(c.Libraries[0].Names[0], "invented$2"))
		})
		assert.ErrorContains(t, everyLibraryImports(t, boastful), "invented")
	})
}

func TestTheGateCatchesAMissingHint(t *testing.T) {
	eachArmWithASet(t, func(t *testing.T, arm *language.Registered) {
		const vague = "an import failed"
		mute := gates.WithFaults(arm, func(fault *language.Fault) { fault.Message, fault.Stderr = vague, "" })
		assert.ErrorContains(t, hints(t, gates.WithPrepare(mute, func(ctx *language.Context, program language.Program) (language.Prepared, error) {
			prepared, err := mute.Arm.Prepare(ctx, program)
			if rejection, ok := errors.AsType[*language.Error](err); ok {
				rejection.Message = vague
			}
			return prepared, err
		})), "does not offer")
	})
}
