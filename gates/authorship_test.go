package gates_test

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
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

// keepsLines reports whether each of the author's lines is in received, wherever a wrapper has moved it.
func keepsLines(source, received string) bool {
	for line := range strings.Lines(source) {
		if !strings.Contains(received, strings.TrimRight(line, " \t\r\n")) {
			return false
		}
	}
	return true
}

// receive runs a program with any modules loaded, and returns all that the compiler and the guest were given of marker's text.
func receive(t *testing.T, arm *language.Registered, marker, source string, modules ...language.Module) ([]string, error) {
	var compiled, evaluated []string
	note := func(texts *[]string, text string) {
		if strings.Contains(text, marker) {
			*texts = append(*texts, text)
		}
	}
	wrote := func(_ string, data []byte) { note(&compiled, string(data)) }
	watched := gates.WithPrepare(arm, func(ctx *language.Context, program language.Program) (language.Prepared, error) {
		ctx.Wrote = wrote
		prepared, err := arm.Arm.Prepare(ctx, program)
		note(&evaluated, prepared.Source)
		for _, module := range prepared.Modules {
			note(&evaluated, module.Source)
		}
		return prepared, err
	})
	watched = gates.WithPrepareModule(watched, func(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
		ctx.Wrote = wrote
		return arm.Arm.PrepareModule(ctx, module)
	})
	require.NoError(t, gates.Failed(gates.RunWith(t.Context(), gates.Open(t, sandbox.Options{Language: watched}), source, modules...)))
	switch {
	case arm.Checker != "" && compiled == nil:
		return nil, errors.New("no file that the checker was given holds the author's text")
	case arm.Guest != nil && evaluated == nil:
		return nil, errors.New("nothing that the guest was given holds the author's text")
	}
	return append(compiled, evaluated...), nil
}

// authorship judges the worst of what the compiler and the guest received.
func authorship(t *testing.T, arm *language.Registered, marker, source string, modules ...language.Module) error {
	texts, err := receive(t, arm, marker, source, modules...)
	worst := kept
	for _, received := range texts {
		worst = max(worst, classify(source, received))
	}
	if worst > mapped {
		return fmt.Errorf("the program was %s", worst)
	}
	return err
}

// moduleAuthorship allows a wrapper that keeps the author's lines, and their numbers as the language reports them.
func moduleAuthorship(t *testing.T, arm *language.Registered, marker string, module language.Module) error {
	texts, err := receive(t, arm, marker, gates.Importer(t, arm, "use", module.Key), module)
	texts = slices.DeleteFunc(texts, func(received string) bool { return classify(module.Source, received) <= mapped })
	if len(texts) == 0 {
		return err
	}
	if slices.ContainsFunc(texts, func(received string) bool { return !keepsLines(module.Source, received) }) {
		return errors.New("the module was rewritten")
	}
	if err := gates.ModuleFailsAsExpected(t, arm, gates.Module(t, arm, "failures/throw")); err != nil {
		return fmt.Errorf("the module was wrapped, and its line numbers were lost: %w", err)
	}
	return nil
}

const marker = "authorship-märker"

func untidy(source string) string {
	return "\r\n" + strings.ReplaceAll(strings.TrimSpace(source), "\n", " \t\r\n")
}

func programFindings(t *testing.T, arm *language.Registered) gates.Findings {
	tidy, importer := gates.Marked(t, arm, marker), untidy(gates.Importer(t, arm, "use", gates.Key))
	return gates.Findings{
		"program":               authorship(t, arm, marker, tidy),
		"untidy program":        authorship(t, arm, marker, untidy(tidy)),
		"program with a module": authorship(t, arm, gates.Access(t, arm, gates.Key), importer, gates.MarkedModule(t, arm, marker)),
	}
}

func moduleFindings(t *testing.T, arm *language.Registered) gates.Findings {
	module := gates.MarkedModule(t, arm, marker)
	findings := gates.Findings{"module": moduleAuthorship(t, arm, marker, module)}
	module.Source = untidy(module.Source)
	findings["untidy module"] = moduleAuthorship(t, arm, marker, module)
	return findings
}

func TestProgramsAreKeptOrMappedAndModulesAtMostWrapped(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		findings := programFindings(t, arm)
		maps.Copy(findings, moduleFindings(t, arm))
		assert.NoError(t, gates.AuthorshipExemptions.Review(arm.ID, findings))
	})
}

func shift(source string) string { return "\n" + source }

func TestTheGateCatchesAChangedProgram(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		shifted := programFindings(t, gates.WithSource(arm, shift))
		assert.Regexp(t, "wrapped|rewritten", shifted["program"])
		assert.Regexp(t, "wrapped|rewritten", shifted["program with a module"])
		tidied := programFindings(t, gates.WithSource(arm, strings.NewReplacer("\r\n", "\n").Replace))
		assert.NoError(t, tidied["program"])
		assert.ErrorContains(t, tidied["untidy program"], "rewritten")
	})
}

func TestTheGateCatchesAChangedModule(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		module := gates.MarkedModule(t, arm, marker)
		assert.Regexp(t, "line numbers were lost|rewritten", moduleAuthorship(t, gates.WithModuleSource(arm, shift), marker, module))
		respaced := gates.WithModuleSource(arm, strings.NewReplacer("()", "( )").Replace)
		assert.ErrorContains(t, moduleAuthorship(t, respaced, marker, module), "rewritten")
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
