package gates

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
)

// expectation is a comment on the offending line: ### TYPE "PATTERN". With ###? the language gives no line.
var expectation = regexp.MustCompile(`###(\??) (\w+) "(.*)"\s*$`)

// hostPath matches what no report may hold.
var hostPath = regexp.MustCompile(`gg-(compile|tmp)-|bazel-out|\.runfiles|execroot`)

// Expectation is the failure that a program says it ends in.
type Expectation struct {
	Type  sandbox.ErrorType
	words *regexp.Regexp
	// Line is 0 where the language gives none.
	Line uint32
}

// Expect reads a program's expectation.
func Expect(t *testing.T, source string) Expectation {
	for i, line := range strings.Split(source, "\n") {
		if m := expectation.FindStringSubmatch(line); m != nil {
			want := Expectation{Type: sandbox.ErrorType(m[2]), words: regexp.MustCompile(m[3])}
			if m[1] == "" {
				want.Line = uint32(i + 1)
			}
			return want
		}
	}
	require.Fail(t, "the program states no expectation")
	return Expectation{}
}

// withoutExpectation keeps a report that quotes the source line from matching by way of the comment.
func withoutExpectation(source string) string {
	return regexp.MustCompile(`(?m)###\??( \w+ ".*")\s*?$`).ReplaceAllString(source, "###")
}

func judgeReport(file string, want Expectation, got *sandbox.Failure) error {
	if got == nil {
		return errors.New("the program succeeded")
	}
	var problems Problems
	if got.Type != want.Type {
		problems.Addf("filed as %s, not %s", got.Type, want.Type)
	}
	if !want.words.MatchString(got.Text) {
		problems.Addf("the report does not name the fault (%s)", want.words)
	}
	if got.Type == sandbox.ProgramExit && !strings.Contains(got.Text, strconv.Itoa(got.ExitStatus)) {
		problems.Addf("the report lacks the status %d", got.ExitStatus)
	}
	if hostPath.MatchString(got.Text) {
		problems.Addf("the report holds a host path")
	}
	if want.Line != 0 {
		place := fmt.Sprintf(`%s(:|\(|", line )%d\b`, regexp.QuoteMeta(file), want.Line)
		if got.Location == nil || got.Location.File != file || got.Location.Line != want.Line {
			problems.Addf("located at %v, not at line %d of %s", got.Location, want.Line, file)
		} else if !regexp.MustCompile(place).MatchString(got.Text) {
			problems.Addf("the report does not spell line %d", want.Line)
		}
	}
	if problems != nil {
		return fmt.Errorf("%w\nin the report:\n%s", problems.Err(), got.Text)
	}
	return nil
}

// FailsAsExpected runs a program with any modules loaded, and returns how its report differs from its expectation.
func FailsAsExpected(t *testing.T, arm *language.Registered, source string, modules ...language.Module) error {
	return judgeRun(t, arm, arm.ProgramFile, Expect(t, source), withoutExpectation(source), modules...)
}

// ReportsAsExpected is FailsAsExpected for a program that the caller runs.
func ReportsAsExpected(t *testing.T, arm *language.Registered, source string, run func(source string) *sandbox.Outcome) error {
	return judgeReport(arm.ProgramFile, Expect(t, source), run(withoutExpectation(source)).Failure)
}

// IsRejectedAndSurvived runs a program that its compiler must give up on, and then an ordinary one as the same agent.
func IsRejectedAndSurvived(t *testing.T, arm *language.Registered, source string) error {
	const longestReport = 8 << 10
	box := Open(t, sandbox.Options{Language: arm})
	outcome, err := box.Run(t.Context(), withoutExpectation(source))
	if err != nil {
		return fmt.Errorf("filed as gg's own fault: %w", err)
	}
	if err := judgeReport(arm.ProgramFile, Expect(t, source), outcome.Failure); err != nil {
		return err
	}
	if length := len(outcome.Failure.Text); length > longestReport {
		return fmt.Errorf("the report takes %d bytes", length)
	}
	if outcome, err = box.Run(t.Context(), Marked(t, arm, "next")); err == nil && outcome.Failure != nil {
		err = errors.New(outcome.Failure.Text)
	}
	if err != nil {
		return fmt.Errorf("the next turn failed: %w", err)
	}
	return nil
}

// ModuleFailsAsExpected loads and calls a module, and returns how the report differs from the module's expectation.
func ModuleFailsAsExpected(t *testing.T, arm *language.Registered, module language.Module) error {
	want := Expect(t, module.Source)
	module.Source = withoutExpectation(module.Source)
	return judgeRun(t, arm, module.File(), want, Importer(t, arm, "use", module.Key), module)
}

func judgeRun(t *testing.T, arm *language.Registered, file string, want Expectation, source string, modules ...language.Module) error {
	options := sandbox.Options{Language: arm, Limits: sandbox.Limits{MaxMemoryBytes: 64 << 20}}
	if want.Type == sandbox.SandboxTimeout {
		options.Limits.TimeoutSecs = 1
	}
	outcome, err := RunWith(t.Context(), Open(t, options), source, modules...)
	require.NoError(t, err)
	return judgeReport(file, want, outcome.Failure)
}

// Rejected reports whether a failure of this type came before the program ran.
func Rejected(errorType sandbox.ErrorType) bool {
	return strings.HasPrefix(string(errorType), "transpile_")
}
