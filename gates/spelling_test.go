package gates_test

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/executor/prompt"
	"example.com/gg/internal/language"
	"example.com/gg/internal/registry"
)

var (
	// condition is a test of a grant in a template, whose operation id no model reads.
	condition = regexp.MustCompile(`\.May "[^"]+"`)
	// englishWord is a name that prose may use too, so that it counts only where it is written as code.
	englishWord = regexp.MustCompile(`^[A-Z]?[a-z]+$`)
)

// spellings finds the arm's functions and types in texts.
func spellings(arm *language.Registered, texts map[string]string) error {
	var problems gates.Problems
	search := func(fqn, name string) {
		pattern := `\b` + regexp.QuoteMeta(name) + `\b`
		if englishWord.MatchString(name) {
			pattern = "(`|\\w\\.|" + regexp.QuoteMeta(arm.Separator) + ")" + pattern + "|" + pattern + `\(`
		}
		spelling := regexp.MustCompile(pattern)
		for place, text := range texts {
			if spelling.MatchString(text) {
				problems.Addf("%s names %s", place, fqn)
			}
		}
	}
	for _, function := range arm.Catalogue().Functions {
		search(function.FQN, function.Name)
	}
	for _, declared := range arm.Catalogue().Types {
		search(declared.FQN, declared.Name)
	}
	return problems.Err()
}

// promptTexts is every template, and every arm's segment.
func promptTexts(t *testing.T) map[string]string {
	texts := map[string]string{}
	names, err := fs.Glob(prompt.Templates, "*")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		data, err := prompt.Templates.ReadFile(name)
		require.NoError(t, err)
		texts[name] = condition.ReplaceAllString(string(data), "")
	}
	for _, arm := range registry.All() {
		texts["the segment of "+arm.ID] = arm.Segment
	}
	return texts
}

func TestNoTemplateOrSegmentNamesAFunctionOrAType(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) { assert.NoError(t, spellings(arm, promptTexts(t))) })
}

func TestTheGateCatchesEverySpelling(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		catches := func(fqn, name string) {
			for _, planted := range []string{fqn, "`" + name + "`", name + "()", strings.TrimPrefix(fqn, "gg"+arm.Separator)} {
				assert.ErrorContains(t, spellings(arm, map[string]string{"planted": "Use " + planted + " here."}), "planted names "+fqn)
			}
		}
		for _, function := range arm.Catalogue().Functions {
			catches(function.FQN, function.Name)
		}
		for _, declared := range arm.Catalogue().Types {
			catches(declared.FQN, declared.Name)
		}
	})
}
