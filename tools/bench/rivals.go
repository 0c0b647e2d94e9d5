package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"example.com/gg/internal/text/excerpt"
)

const (
	// rest comes before every run, so that what one side does in the background is done before the next is timed.
	rest = 5 * time.Millisecond
	// A round runs each typical turn this often, and each of the data set's programs once.
	rivalPasses = 10
	// shownReasons is how many of a rival's reasons for failing are printed.
	shownReasons = 5
)

// rivals alternates gg with other sandboxes for the arm's language, on the right solutions and on the typical turns.
func (b *bench) rivals() error {
	all, err := loadTwins(b.arm, b.peer)
	if err := errors.Join(err, writeWorkspace(b.peer.dir)); err != nil {
		return err
	}
	var solutions []twins
	for _, t := range b.tasks {
		_, failure, err := b.turn(t.right)
		if err != nil {
			return err
		}
		if failure == "" {
			solutions = append(solutions, twins{"task " + t.number, t.right, t.right})
		}
	}
	fmt.Printf("gg runs %d of the %d right solutions\n", len(solutions), len(b.tasks))
	for _, v := range b.peer.Rivals {
		if err := v.prepare(b.arm, b.peer.folder); err != nil {
			return err
		}
		rival, err := startResident(v.Name, v.Commands[0], b.peer.dir)
		if err != nil {
			return err
		}
		err = errors.Join(
			b.contest(rival, "right solutions", solutions, false, *rounds),
			b.contest(rival, "typical turns", all, true, rivalPasses**rounds),
		)
		rival.close()
		if err != nil {
			return err
		}
	}
	return nil
}

// contest times the programs that the rival can run, and counts its reasons for the others. With files, answers must agree.
func (b *bench) contest(rival *resident, title string, programs []twins, files bool, passes int) error {
	if len(programs) == 0 {
		return nil
	}
	// Untimed, so that neither side pays for starting.
	if _, err := b.duel(rival, programs[0], files, newSeries()); err != nil {
		return err
	}
	s, failed, reasons := newSeries(), map[string]bool{}, map[string]int{}
	for range passes {
		for _, t := range programs {
			if failed[t.name] {
				continue
			}
			failure, err := b.duel(rival, t, files, s)
			if err != nil {
				return fmt.Errorf("%s: %w", t.name, err)
			}
			if failure != "" {
				failed[t.name] = true
				reasons[excerpt.Head(failure, 160)]++
			}
		}
	}
	fmt.Printf("\n%s runs %d of the %d %s that gg runs\n", rival.name, len(programs)-len(failed), len(programs), title)
	commonest := slices.SortedFunc(maps.Keys(reasons), func(x, y string) int { return cmp.Or(reasons[y]-reasons[x], cmp.Compare(x, y)) })
	for _, reason := range commonest[:min(shownReasons, len(commonest))] {
		fmt.Printf("%4d  %s\n", reasons[reason], reason)
	}
	if len(s.names) == 0 {
		return nil
	}
	return s.print(fmt.Sprintf("%d pairs", len(s.values["gg / rival"])))
}

// duel runs a program in gg, where it must pass, and then in the rival. It returns why that failed, or "".
func (b *bench) duel(rival *resident, t twins, files bool, s *series) (failure string, err error) {
	if files {
		t = t.fresh()
	}
	time.Sleep(rest)
	_, whole, ours, err := b.answer(t.ours)
	if err != nil {
		return "", err
	}
	time.Sleep(rest)
	got, err := rival.run(request{Source: t.native, Files: files})
	theirs, answerErr := takeAnswer(b.peer.dir, got.Printed)
	if err := errors.Join(err, answerErr); err != nil {
		return "", err
	}
	if failure := cmp.Or(got.Failure, b.peer.printedFailure(got.Printed)); failure != "" {
		return failure, nil
	}
	if files && ours != theirs {
		return "a different answer", nil
	}
	s.addTime("gg", whole)
	s.add("rival (ms)", got.Milliseconds)
	s.add("gg / rival", whole.Seconds()*1000/got.Milliseconds)
	return "", nil
}
