package gates

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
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
	// Artifact is what the preparation made, and Shown is the views that running it opened.
	Artifact []byte
	Shown    []string
	Err      error
}

type trialKey struct{}

// Isolation returns the ways in which one preparation of the arm affects another.
func Isolation(t *testing.T, arm *language.Registered) error { return JudgeTrials(Trials(t, arm)) }

// Trials runs the isolation gate's programs.
func Trials(t *testing.T, arm *language.Registered) []*Trial {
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
		source := Marked(t, arm, trial.Marker)
		return func() { trial.run(t.Context(), agents[agent], source) }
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

func (trial *Trial) run(ctx context.Context, box *sandbox.Sandbox, source string) {
	outcome, err := box.Run(context.WithValue(ctx, trialKey{}, trial), source)
	if trial.Err = err; err == nil && outcome.Failure != nil {
		trial.Err = fmt.Errorf("%s: %s", outcome.Failure.Type, outcome.Failure.Text)
	}
	for _, view := range box.Views().EndTurn().Opened {
		trial.Shown = append(trial.Shown, view.Body)
	}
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
			if i != j && bytes.Contains(trial.Artifact, []byte(other.Marker)) {
				problems.Addf("the artifact of %s carries %s", trial.Marker, other.Marker)
			}
			if bytes.Contains(trial.Found, []byte(other.Marker)) {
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
