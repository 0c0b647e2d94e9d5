package gates_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/workspace/system"
)

const (
	// memoryCap is all that the process may allocate, guests included. Past it, the gate dies.
	memoryCap = 2 << 30
	// timeCap is less than a command's timeout, so that only the bound under test can end one.
	timeCap = 100 * time.Second
	// maxReport is more than the limits on a message, a log and stderr add up to.
	maxReport = 48 << 10
)

// excess is one way for a program to ask too much, and how it must end.
type excess struct {
	// program is the stem in bounds/, and size what stands for SIZE in it.
	program string
	size    int
	options sandbox.Options
	want    sandbox.ErrorType
	words   string
}

var excesses = map[string]excess{
	"a view of 1 GB": {program: "view", size: 1e9, want: sandbox.SandboxOutOfMemory, words: "256 MiB"},
	"a value too large to cross": {
		program: "view", size: 129 << 20, options: sandbox.Options{Limits: sandbox.Limits{MaxMemoryBytes: 1 << 30}}, want: sandbox.SandboxTrap, words: "arguments are too large.*128 MiB",
	},
	"a command that prints for ever": {program: "command", want: sandbox.ProgramAPIError, words: "printed more than 256 MiB"},
	"a program that prints for ever": {program: "print", options: sandbox.Options{Limits: sandbox.Limits{TimeoutSecs: 1}}, want: sandbox.SandboxTimeout, words: "1s"},
	"too many open files":            {program: "open", want: sandbox.SandboxTrap, words: "too many files are open.*1024"},
	"a full tmp":                     {program: "fill", want: sandbox.SandboxTrap, words: "/tmp is full.*1.0 GiB"},
}

func TestMain(m *testing.M) {
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: memoryCap, Max: memoryCap}); err != nil {
		panic(err)
	}
	m.Run()
}

// nearlyFull returns a folder with 32 MiB to go to the limit, which spares the test writing the rest.
func nearlyFull(t *testing.T) string {
	dir := t.TempDir()
	file, err := os.Create(filepath.Join(dir, "ballast"))
	require.NoError(t, err)
	defer file.Close()
	require.NoError(t, syscall.Fallocate(int(file.Fd()), 0, 0, system.MaxTemp-32<<20))
	return dir
}

// bounded runs source, and then another program in the same sandbox.
func bounded(t *testing.T, arm *language.Registered, e excess, source string) error {
	ctx, cancel := context.WithTimeout(t.Context(), timeCap)
	defer cancel()
	e.options.Language = arm
	if e.program == "fill" {
		e.options.TempDir = nearlyFull(t)
	}
	box := gates.Open(t, e.options)
	outcome, err := box.Run(ctx, strings.ReplaceAll(source, "SIZE", fmt.Sprint(e.size)))
	require.NoError(t, err)

	var problems gates.Problems
	switch failure := outcome.Failure; {
	case failure == nil:
		problems.Addf("the program succeeded")
	case failure.Type != e.want || !regexp.MustCompile(e.words).MatchString(failure.Text):
		problems.Addf("ended as %s, not as %s with %q:\n%.2000s", failure.Type, e.want, e.words, failure.Text)
	case len(failure.Text)+len(strings.Join(outcome.Logs, "\n")) > maxReport:
		problems.Addf("the report and the log pass %d bytes", maxReport)
	default:
		t.Logf("after %s: %.120q", outcome.RunTime, failure.Text)
	}

	next, err := box.Run(ctx, gates.Marked(t, arm, "next"))
	require.NoError(t, err)
	if next.Failure != nil {
		problems.Addf("the next turn failed: %s", next.Failure.Text)
	}
	return problems.Err()
}

func TestEveryExcessEndsAndTheNextTurnWorks(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		programs := gates.Programs(t, arm, "bounds")
		for _, name := range slices.Sorted(maps.Keys(excesses)) {
			t.Run(name, func(t *testing.T) {
				e := excesses[name]
				if _, present := programs[e.program]; !present {
					reason, _ := os.ReadFile(filepath.Join(gates.Dir(arm), "bounds", e.program+".absent"))
					require.NotEmpty(t, reason, "bounds/%s has no program, and no reason in %[1]s.absent", e.program)
				}
				for stem, source := range programs {
					if shape, _, _ := strings.Cut(stem, "_"); shape == e.program {
						assert.NoError(t, bounded(t, arm, e, source), stem)
					}
				}
			})
		}
	})
}

func TestABoundThatIsNotNamedIsCaught(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		mute := gates.WithFaults(arm, func(fault *language.Fault) { fault.Message, fault.Stderr = "", "" })
		assert.ErrorContains(t, bounded(t, mute, excesses["a command that prints for ever"], gates.Program(t, arm, "bounds/command")), "256 MiB")
	})
}
