package gates_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

// expectation is a comment on the offending line: ### TYPE "PATTERN". With ###? the language gives no line.
var expectation = regexp.MustCompile(`###(\??) (\w+) "(.*)"\s*$`)

// hostPath matches what no report may hold.
var hostPath = regexp.MustCompile(`gg-(compile|tmp)-|bazel-out|\.runfiles|execroot`)

type expected struct {
	errorType sandbox.ErrorType
	words     *regexp.Regexp
	// line is 0 where the language gives none.
	line uint32
}

func expect(t *testing.T, source string) expected {
	for i, line := range strings.Split(source, "\n") {
		if m := expectation.FindStringSubmatch(line); m != nil {
			want := expected{errorType: sandbox.ErrorType(m[2]), words: regexp.MustCompile(m[3])}
			if m[1] == "" {
				want.line = uint32(i + 1)
			}
			return want
		}
	}
	require.Fail(t, "the program states no expectation")
	return expected{}
}

// withoutExpectation keeps a report that quotes the source line from matching by way of the comment.
func withoutExpectation(source string) string {
	return regexp.MustCompile(`(?m)###\??( \w+ ".*")\s*?$`).ReplaceAllString(source, "###")
}

func judgeReport(arm *language.Registered, want expected, got *sandbox.Failure) error {
	if got == nil {
		return errors.New("the program succeeded")
	}
	var problems []error
	problem := func(format string, args ...any) { problems = append(problems, fmt.Errorf(format, args...)) }
	if got.Type != want.errorType {
		problem("filed as %s, not %s", got.Type, want.errorType)
	}
	if !want.words.MatchString(got.Text) {
		problem("the report does not name the fault (%s)", want.words)
	}
	if got.Type == sandbox.ProgramExit && !strings.Contains(got.Text, strconv.Itoa(got.ExitStatus)) {
		problem("the report lacks the status %d", got.ExitStatus)
	}
	if hostPath.MatchString(got.Text) {
		problem("the report holds a host path")
	}
	if want.line != 0 {
		place := fmt.Sprintf(`%s(:|\(|", line )%d\b`, regexp.QuoteMeta(arm.ProgramFile), want.line)
		if got.Location == nil || got.Location.File != arm.ProgramFile || got.Location.Line != want.line {
			problem("located at %v, not at line %d", got.Location, want.line)
		} else if !regexp.MustCompile(place).MatchString(got.Text) {
			problem("the report does not spell line %d", want.line)
		}
	}
	if problems != nil {
		return fmt.Errorf("%w\nin the report:\n%s", errors.Join(problems...), got.Text)
	}
	return nil
}

func failureOf(t *testing.T, arm *language.Registered, source string, want expected) *sandbox.Failure {
	options := sandbox.Options{Language: arm, Memory: 64 << 20}
	if want.errorType == sandbox.SandboxTimeout {
		options.Timeout = time.Second
	}
	outcome, err := gates.Open(t, options).Run(t.Context(), withoutExpectation(source))
	require.NoError(t, err)
	return outcome.Failure
}

func failurePrograms(t *testing.T, arm *language.Registered, stem string) []string {
	paths, err := filepath.Glob(filepath.Join(gates.Dir(arm), "failures", stem+arm.Extensions[0]))
	require.NoError(t, err)
	return paths
}

func TestEveryFailureIsReported(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for _, path := range failurePrograms(t, arm, "*") {
			stem := strings.TrimSuffix(filepath.Base(path), arm.Extensions[0])
			t.Run(stem, func(t *testing.T) {
				t.Parallel()
				source := gates.Read(t, path)
				want := expect(t, source)
				problem := judgeReport(arm, want, failureOf(t, arm, source, want))
				assert.NoError(t, gates.RuntimeFailureExemptions.Judge(gates.Cell{Arm: arm.ID, Check: stem}, problem))
			})
		}
	})
}

func TestEveryShapeHasAProgramAndOneType(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for shape, errorType := range shapes {
			if reason, err := os.ReadFile(filepath.Join(gates.Dir(arm), "failures", shape+".absent")); err == nil {
				assert.NotEmpty(t, strings.TrimSpace(string(reason)), "%s.absent gives no reason", shape)
				continue
			}
			paths := failurePrograms(t, arm, shape)
			require.Len(t, paths, 1, "no program for the shape %s", shape)
			want := expect(t, gates.Read(t, paths[0]))
			if errorType != "" && !strings.HasPrefix(string(want.errorType), "transpile_") {
				assert.Equal(t, errorType, want.errorType, shape)
			}
			assert.NotEqual(t, uint32(1), want.line, "%s: a fault on line 1 cannot show a shifted number", shape)
		}
	})
}

// plantedReports is an arm whose reports are spoiled after it has explained them.
type plantedReports struct {
	language.Arm
	spoil func(*language.Fault)
}

func (p plantedReports) Prepare(ctx *language.Context, program language.Program) (language.Prepared, error) {
	prepared, err := p.Arm.Prepare(ctx, program)
	explain := prepared.Explain
	prepared.Explain = func(fault *language.Fault) {
		if explain != nil {
			explain(fault)
		}
		p.spoil(fault)
	}
	return prepared, err
}

func TestTheGateCatchesASpoiledReport(t *testing.T) {
	plants := map[string]func(*language.Fault){
		"located at":              func(f *language.Fault) { f.Location.Line++ },
		"filed as":                func(f *language.Fault) { f.Kind = language.Trap },
		"does not name the fault": func(f *language.Fault) { f.Message = f.Location.String() },
		"host path":               func(f *language.Fault) { f.Message += " in /tmp/gg-compile-1/work" },
	}
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		source := gates.Read(t, failurePrograms(t, arm, "throw")[0])
		want := expect(t, source)
		for caught, spoil := range plants {
			planted := language.Register(plantedReports{arm.Arm, spoil}, arm.Parts)
			assert.ErrorContains(t, judgeReport(arm, want, failureOf(t, planted, source, want)), caught)
		}
	})
}

func TestAnExemptionMustStillBeNeeded(t *testing.T) {
	cell := gates.Cell{Arm: "some", Check: "exit"}
	table := gates.Exemptions{cell: "lacks the status"}
	assert.NoError(t, table.Judge(cell, errors.New("the report lacks the status 3")))
	assert.ErrorContains(t, table.Judge(cell, nil), "delete its exemption")
	assert.ErrorContains(t, table.Judge(cell, errors.New("filed as sandbox_trap")), "fails another way")
	assert.Error(t, table.Judge(gates.Cell{Arm: "other", Check: "exit"}, errors.New("the report lacks the status 3")))
}
