package gates_test

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
)

// treatment is what was done to an author's text, from best to worst.
type treatment int

const (
	kept treatment = iota
	mapped
	wrapped
	rewritten
)

func (t treatment) String() string { return [...]string{"kept", "mapped", "wrapped", "rewritten"}[t] }

var inlineMap = regexp.MustCompile(`sourceMappingURL=data:application/json[^,]*;base64,(\S+)\s*$`)

func classify(source, received string) treatment {
	switch {
	case received == source:
		return kept
	case mapsTo(source, received):
		return mapped
	case strings.Contains(received, source):
		return wrapped
	}
	return rewritten
}

func mapsTo(source, received string) bool {
	m := inlineMap.FindStringSubmatch(received)
	if m == nil {
		return false
	}
	var sourceMap struct {
		Mappings       string
		SourcesContent []string
	}
	data, err := base64.StdEncoding.DecodeString(m[1])
	return err == nil && json.Unmarshal(data, &sourceMap) == nil &&
		sourceMap.Mappings != "" && slices.Contains(sourceMap.SourcesContent, source)
}

// authorship judges the worst of what the compiler and the guest received.
func authorship(t *testing.T, arm *language.Registered, source, marker string) error {
	var compiled []string
	var evaluated string
	watched := gates.WithPrepare(arm, func(ctx *language.Context, program language.Program) (language.Prepared, error) {
		ctx.Wrote = func(_ string, data []byte) {
			if strings.Contains(string(data), marker) {
				compiled = append(compiled, string(data))
			}
		}
		prepared, err := arm.Arm.Prepare(ctx, program)
		evaluated = prepared.Source
		return prepared, err
	})
	require.Nil(t, gates.Run(t, sandbox.Options{Language: watched}, source).Failure)
	if arm.Checker != "" && compiled == nil {
		return errors.New("no file that the checker was given holds the program")
	}
	worst := kept
	for _, received := range compiled {
		worst = max(worst, classify(source, received))
	}
	if arm.Guest != nil {
		worst = max(worst, classify(source, evaluated))
	}
	if worst > mapped {
		return fmt.Errorf("the program was %s", worst)
	}
	return nil
}

func authorshipFindings(t *testing.T, arm *language.Registered) gates.Findings {
	const marker = "authorship-märker"
	tidy := gates.Marked(t, arm, marker)
	untidy := "\r\n" + strings.ReplaceAll(strings.TrimSpace(tidy), "\n", " \t\r\n")
	return gates.Findings{"program": authorship(t, arm, tidy, marker), "untidy program": authorship(t, arm, untidy, marker)}
}

func TestProgramsAreKeptOrMapped(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		assert.NoError(t, gates.AuthorshipExemptions.Review(arm.ID, authorshipFindings(t, arm)))
	})
}

func TestTheGateCatchesAChangedProgram(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		shifted := authorshipFindings(t, gates.WithSource(arm, func(source string) string { return "\n" + source }))
		assert.Regexp(t, "wrapped|rewritten", shifted["program"])
		tidied := authorshipFindings(t, gates.WithSource(arm, strings.NewReplacer("\r\n", "\n").Replace))
		assert.NoError(t, tidied["program"])
		assert.ErrorContains(t, tidied["untidy program"], "rewritten")
	})
}

func TestEachTreatmentIsToldApart(t *testing.T) {
	withMap := func(mappings, embedded string) string {
		data, err := json.Marshal(map[string]any{"mappings": mappings, "sourcesContent": []string{embedded}})
		require.NoError(t, err)
		return "output\n//# sourceMappingURL=data:application/json;base64," + base64.StdEncoding.EncodeToString(data)
	}
	for received, want := range map[string]treatment{
		"a\r\nb":                  kept,
		withMap("AAAA", "a\r\nb"): mapped,
		"{a\r\nb}":                wrapped,
		"a\nb":                    rewritten,
		withMap("AAAA", "a\nb"):   rewritten,
		withMap("", "a\r\nb"):     rewritten,
	} {
		assert.Equal(t, want, classify("a\r\nb", received), received)
	}
}
