package board

import (
	"context"
	"errors"
	"slices"
)

// errHalted says that the run is stopping, and that all work stands as it is.
var errHalted = errors.New("the run is stopping")

// Wait blocks until the issue is done or failed, or can never be, and returns what the waiting agent is told.
// waiter is the issue that the agent works on, or "". An error means that ctx has ended or the run is stopping.
func (b *Board) Wait(ctx context.Context, waiter, id string) (notice string, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.waits[waiter] = append(b.waits[waiter], id)
	defer func() {
		i := slices.Index(b.waits[waiter], id)
		b.waits[waiter] = slices.Delete(b.waits[waiter], i, i+1)
	}()
	// This sleep may make room for another issue.
	if err := b.commit(); err != nil {
		return "", err
	}
	for ; ctx.Err() == nil; b.sleep(ctx.Done()) {
		if notice := b.verdict(waiter, id); notice != "" {
			return notice, nil
		}
		if b.halted {
			return "", errHalted
		}
	}
	return "", ctx.Err()
}

// verdict returns why there is no point in waiting any longer, or "".
func (b *Board) verdict(waiter, id string) string {
	issue, exists := b.issues.Get(id)
	w, _ := b.work.Get(id)
	switch {
	case w.Stopped:
		return "" // there is about to be a note of where its work is
	case !exists:
		return wokeEnded(id, Removed, w.Note)
	case issue.Status == Done || issue.Status == Failed:
		return wokeEnded(id, issue.Status, w.Note)
	}
	for _, next := range b.needs(id, false) {
		issue, _ := b.issues.Get(next)
		switch w, _ := b.work.Get(next); {
		case issue.Status == Failed:
			return wokeBlocked(id, next, w.Note)
		case issue.Status == InProgress && !w.Active:
			return wokeHeld(id, next)
		}
	}
	if slices.Contains(b.needs(id, true), waiter) {
		return wokeCircle(id, waiter)
	}
	return ""
}

// needs returns an issue and all that must end before it can: blockers, and if asked, the issues that agents sleep on.
func (b *Board) needs(id string, sleeps bool) []string {
	all, seen := []string{id}, map[string]bool{id: true}
	for i := 0; i < len(all); i++ {
		var next []string
		if issue, _ := b.issues.Get(all[i]); issue.Status == Open {
			next = b.pending(issue)
		} else if sleeps && b.underWay(all[i]) {
			next = b.waits[all[i]]
		}
		for _, id := range next {
			if !seen[id] {
				seen[id], all = true, append(all, id)
			}
		}
	}
	return all
}
