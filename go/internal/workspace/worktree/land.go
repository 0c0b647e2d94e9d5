package worktree

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// maxCatchUps bounds the merges for a target that gets a new commit during each.
const maxCatchUps = 50

// Land brings the branch into the user's checkout, unless catching up gives a conflict. After an error the checkout is as it was,
// or the error says what keeps gg from putting it back.
func (t *Tree) Land(ctx context.Context) (*Conflict, error) {
	if err := t.Commit(ctx, leftMessage); err != nil {
		return nil, err
	}
	var waited time.Duration
	for catchUps := 1; ; {
		began := time.Now()
		conflict, err := t.tryToLand(ctx)
		switch {
		case errors.Is(err, errOvertaken) && catchUps < maxCatchUps:
			catchUps++
		case errors.Is(err, errLocked) && waited < patience:
			if err := pause(ctx); err != nil {
				return nil, err
			}
			waited += time.Since(began)
		default:
			return conflict, err
		}
	}
}

func (t *Tree) tryToLand(ctx context.Context) (*Conflict, error) {
	r := t.repository
	release, err := r.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	if err := errors.Join(r.takeBack(ctx), t.tidy(ctx)); err != nil {
		return nil, err
	}
	tip, current, err := r.tip(ctx, t.target)
	if err != nil {
		return nil, err
	}
	if landed, err := r.git.contains(ctx, tip, heads+t.Branch); err != nil || landed {
		return nil, err
	}
	if err := r.idle(); err != nil {
		return nil, err
	}
	if !current {
		return nil, errMoved(t.target)
	}
	if conflict, err := t.merge(ctx, tip); conflict != nil || err != nil {
		return conflict, err
	}
	commit, err := t.git.read(ctx, "rev-parse", "--verify", heads+t.Branch)
	if err != nil {
		return nil, err
	}
	changes, err := r.git.changes(ctx, tip, commit)
	if err != nil {
		return nil, err
	}
	if err := t.checkSubmodules(ctx, changes); err != nil {
		return nil, err
	}
	if err = r.checkWay(ctx, t.target, changes); err == nil {
		err = r.fastForward(context.WithoutCancel(ctx), t.target, tip, commit)
	}

	// The user may have committed or switched meanwhile, so only the target can say how it went.
	now, _, tipErr := r.tip(context.WithoutCancel(ctx), t.target)
	switch {
	case tipErr != nil:
		return nil, errors.Join(err, tipErr)
	case now == commit:
		r.showLent(ctx, t.target, commit)
		return nil, nil
	case now != tip || err == nil:
		return nil, errOvertaken
	}
	return nil, err
}

// checkWay fails if a fast-forward would meet a lock, or a file of the user's. git guards most files itself, but it would bring
// back one that the user has deleted, and takeBack must know that each was as committed.
func (r *Repository) checkWay(ctx context.Context, target Target, changes []change) error {
	entries, err := r.git.status(ctx)
	if err != nil {
		return err
	}
	locks := r.checkoutLocks(target.Branch)
	if i := slices.IndexFunc(locks, present); i >= 0 {
		return errHeld(locks[i])
	}
	uncommitted := map[string]bool{}
	for _, entry := range entries {
		uncommitted[entry[len("XY "):]] = true
	}
	var inTheWay []string
	for _, c := range changes {
		if uncommitted[c.path] {
			inTheWay = append(inTheWay, c.path)
		}
	}
	if len(inTheWay) > 0 {
		return errInTheWay(inTheWay)
	}
	if ignored := overwritten(r.git.dir, changes); len(ignored) > 0 {
		return errOverwrites("workspace", ignored)
	}
	return ctx.Err()
}

// landingMark holds the two commits and the branch of a fast-forward that may be half done.
func (r *Repository) landingMark() string { return filepath.Join(r.own, "gg-landing") }

func (r *Repository) markLanding(target Target, from, to string) error {
	return r.store(r.landingMark(), strings.Join([]string{from, to, target.Branch}, " "))
}

// fastForward moves the user's checkout on to a commit, or changes nothing.
func (r *Repository) fastForward(ctx context.Context, target Target, from, to string) error {
	if err := r.markLanding(target, from, to); err != nil {
		return err
	}
	err := r.git.write(ctx, "merge", "--quiet", "--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore", "--no-verify-signatures", to)
	if err != nil {
		return errors.Join(err, r.takeBack(ctx))
	}
	return r.remove(r.landingMark())
}
