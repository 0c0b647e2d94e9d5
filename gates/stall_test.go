package gates_test

import (
	"os/exec"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/sandbox"
)

// stall is an Observer that stops this whole process from two seconds into a program until five, as a busy machine might.
type stall struct {
	sync.WaitGroup
	err error
}

func (s *stall) Started() error {
	s.Go(func() {
		s.err = exec.Command("bash", "-c", "sleep 2; kill -STOP $PPID; sleep 3; kill -CONT $PPID").Run()
	})
	return nil
}

func (*stall) Called(string, []any) error             { return nil }
func (*stall) Returned(string, *apierror.Error) error { return nil }

func TestASleepThatWakesLateStillNamesItsLine(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		source, present := gates.Optional(t, arm, "failures/sleep")
		if !present {
			return
		}
		var machine stall
		box := gates.Open(t, sandbox.Options{Language: arm, Limits: sandbox.Limits{TimeoutSecs: 4}, Observer: &machine})
		assert.NoError(t, gates.ReportsAsExpected(t, arm, source, func(source string) *sandbox.Outcome {
			outcome, err := box.Run(t.Context(), source)
			machine.Wait()
			if err != nil || machine.err != nil {
				t.Fatal(err, machine.err)
			}
			return outcome
		}))
	})
}
