package gates

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
)

// Batch is how many programs the isolation gate has one agent run in turn, and then how many agents run one at once.
const Batch = 3

// Trial is what became of one marked program.
type Trial struct {
	Agent  int
	Marker string
	// Dir is the working directory that it was prepared in, and Found is the content of the files there beforehand.
	Dir   string
	Found []byte
	// Artifact is what the preparation made, and Shown is what the views that it opened say, without repeats.
	Artifact []byte
	Shown    []string
	Err      error
}

type trialKey struct{}

// Isolation returns the ways in which one preparation of the arm affects another.
func Isolation(t *testing.T, arm *language.Registered) error {
	return JudgeTrials(runTrials(t, arm, func(marker string) (string, []language.Module) { return Marked(t, arm, marker), nil }))
}

// ModuleIsolation is Isolation for the module step. The key and the program are always the same, and the marker is in the module.
func ModuleIsolation(t *testing.T, arm *language.Registered) error {
	return JudgeTrials(runTrials(t, arm, func(marker string) (string, []language.Module) {
		return Importer(t, arm, "use", Key), []language.Module{MarkedModule(t, arm, marker)}
	}))
}

func runTrials(t *testing.T, arm *language.Registered, marked func(marker string) (string, []language.Module)) []*Trial {
	watched := WithPrepare(arm, func(ctx *language.Context, program language.Program) (prepared language.Prepared, err error) {
		trial := ctx.Value(trialKey{}).(*Trial)
		if trial.Dir, err = ctx.Dir(); err != nil {
			return prepared, err
		}
		if trial.Found, err = contentsOf(trial.Dir); err != nil {
			return prepared, err
		}
		prepared, err = arm.Arm.Prepare(ctx, program)
		trial.Artifact = slices.Concat([]byte(prepared.Source), prepared.Component)
		for _, module := range prepared.Modules {
			trial.Artifact = append(trial.Artifact, module.Source...)
		}
		return prepared, err
	})
	var agents []*sandbox.Sandbox
	for range 1 + Batch {
		agents = append(agents, Open(t, sandbox.Options{Language: watched}))
	}
	var trials []*Trial
	plan := func(agent int) (run func()) {
		// The markers are of one length, so that a cache cannot tell them apart by size.
		trial := &Trial{Agent: agent, Marker: fmt.Sprintf("isolation-marker-%d", len(trials))}
		trials = append(trials, trial)
		source, modules := marked(trial.Marker)
		return func() { trial.run(t.Context(), agents[agent], source, modules) }
	}
	for range Batch {
		plan(0)()
	}
	var together sync.WaitGroup
	for agent := range Batch {
		together.Go(plan(1 + agent))
	}
	together.Wait()
	return trials
}

func (trial *Trial) run(ctx context.Context, box *sandbox.Sandbox, source string, modules []language.Module) {
	trial.Err = Failed(RunWith(context.WithValue(ctx, trialKey{}, trial), box, source, modules...))
	trial.Shown = slices.Compact(slices.Sorted(maps.Values(textViews(box))))
}

func contentsOf(dir string) (all []byte, _ error) {
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		all = append(all, data...)
		return err
	})
	return all, err
}

// carries looks for a marker, which is ASCII, in UTF-8, UTF-16 and UTF-32. The zeros between its letters are the same in either byte order.
func carries(data []byte, marker string) bool {
	return slices.ContainsFunc([]string{"", "\x00", "\x00\x00\x00"}, func(zeros string) bool {
		return bytes.Contains(data, []byte(strings.Join(strings.Split(marker, ""), zeros)))
	})
}

// JudgeTrials finds a program's own marker by running it, which works however the artifact encodes a string.
func JudgeTrials(trials []*Trial) error {
	var problems Problems
	for i, trial := range trials {
		if trial.Err != nil {
			problems.Addf("%s failed: %w", trial.Marker, trial.Err)
		} else if !slices.Equal(trial.Shown, []string{trial.Marker}) {
			problems.Addf("%s showed %q", trial.Marker, trial.Shown)
		}
		for j, other := range trials {
			if i != j && carries(trial.Artifact, other.Marker) {
				problems.Addf("the artifact of %s carries %s", trial.Marker, other.Marker)
			}
			if i != j && carries(trial.Found, other.Marker) {
				problems.Addf("%s found %s left in its directory", trial.Marker, other.Marker)
			}
			switch sameAgent, sameDir := trial.Agent == other.Agent, trial.Dir == other.Dir; {
			case j < i && sameAgent && !sameDir:
				problems.Addf("agent %d moved from %s to %s", trial.Agent, other.Dir, trial.Dir)
			case j < i && !sameAgent && sameDir:
				problems.Addf("agents %d and %d share %s", other.Agent, trial.Agent, trial.Dir)
			}
		}
	}
	return problems.Err()
}
