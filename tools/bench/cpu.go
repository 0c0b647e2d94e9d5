package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"example.com/gg/internal/language"
)

const cpuPairs, cpuLimit = 3, 15 * time.Second

// cpu runs the arm's CPU-bound program in gg and under the optimised peer. The program times itself, which leaves out
// compiling and starting on both sides: it prints its answer, and then a line with its milliseconds.
func cpu(arm *language.Registered, dir string) error {
	optimised := func(p *peer) error { return p.use(p.Optimised, arm) }
	return withProgram(arm, dir, "cpu", cpuLimit, optimised, (*bench).cpu)
}

func (b *bench) cpu(program string) error {
	s := newSeries()
	for range cpuPairs * *rounds {
		outcome, failure, err := b.turn(program)
		_, printed, peerErr := b.peer.answer(program)
		if err := errors.Join(passed(outcome, failure, err), peerErr); err != nil {
			return err
		}
		ours, took, err := selfTimed(strings.Join(outcome.Logs, "\n"))
		theirs, native, peerErr := selfTimed(printed)
		if err := errors.Join(err, peerErr, same(ours, theirs)); err != nil {
			return err
		}
		s.add("run (ms)", took)
		s.add("native (ms)", native)
		s.add("run / native", took/native)
	}
	return s.print(fmt.Sprintf("%d pairs", cpuPairs**rounds))
}

func selfTimed(printed string) (answer string, milliseconds float64, err error) {
	answer, last, _ := strings.Cut(strings.TrimSpace(printed), "\n")
	if milliseconds, err = strconv.ParseFloat(last, 64); err != nil {
		return "", 0, fmt.Errorf("expected a line with the answer and one with the milliseconds, not %q", printed)
	}
	return answer, milliseconds, nil
}
