package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/gg/internal/text/excerpt"
)

// agree compares gg's verdict on every program with the native toolchain's.
func (b *bench) agree() error {
	disagreements := 0
	for _, kind := range []string{"right", "buggy"} {
		passed, passedNatively := 0, 0
		for _, t := range b.tasks {
			source, limit := t.right, patience
			if kind == "buggy" {
				source, limit = t.buggy, runLimit
			}
			_, ours, err := b.turn(source)
			if err != nil {
				return fmt.Errorf("task %s: %w", t.number, err)
			}
			_, theirs, err := b.peer.runFor(limit, source)
			if err != nil {
				return err
			}
			if ours == "" {
				passed++
			}
			if theirs == "" {
				passedNatively++
			}
			if (ours == "") != (theirs == "") {
				disagreements++
				fmt.Printf("task %s, %s\n%s", t.number, kind, verdicts(ours, theirs))
			}
		}
		fmt.Printf("%s solutions: %d of %d pass in gg, %d natively\n", kind, passed, len(b.tasks), passedNatively)
	}
	for _, number := range slices.Sorted(maps.Keys(b.peer.SetAside)) {
		fmt.Printf("set aside: task %s %s\n", number, b.peer.SetAside[number])
	}
	if disagreements > 0 {
		return fmt.Errorf("%d verdicts differ", disagreements)
	}
	return nil
}

func verdicts(ours, theirs string) string {
	return fmt.Sprintf("  gg:     %s\n  native: %s\n", verdict(ours), verdict(theirs))
}

func verdict(failure string) string { return excerpt.Head(cmp.Or(failure, "passes"), 400) }
