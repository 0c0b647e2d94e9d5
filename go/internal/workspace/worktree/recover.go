package worktree

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Interrupted is a worktree that was in use when an earlier process ended.
type Interrupted struct {
	*Tree
	// Whole is unset if it was being made or removed.
	Whole bool
	// Unmarked says that it may have been merging under an older gg, which left no marks.
	Unmarked bool
}

// Recover clears away what the git of a killed gg left. What it cannot clear now is tried again, and reported, by the call that meets it.
func (r *Repository) Recover(ctx context.Context, trees []Interrupted) error {
	release, err := r.takeTurn(ctx)
	if err != nil {
		return err
	}
	defer release()
	index, _ := os.Lstat(filepath.Join(r.own, "index.lock"))
	_ = r.breakLocks(ctx, r.sharedLocks(), time.Time{}, r.git.dir, r.common)
	for _, t := range trees {
		if t.Whole {
			_ = t.unlock(ctx)
		} else {
			_ = t.erase(ctx)
		}
	}
	_ = r.takeBack(ctx)
	for _, t := range trees {
		if !t.Unmarked {
			continue
		}
		if err := r.store(t.mergeMark(), cmp.Or(t.target.Branch, t.target.Commit)); err != nil {
			return err
		}
		if index != nil && t.markOldLanding(ctx, index.ModTime()) {
			_ = r.takeBack(ctx)
		}
	}
	return ctx.Err()
}

// markOldLanding marks the fast-forward that an older gg was making, if the lock on the user's index can be from one:
// git then wrote ORIG_HEAD, which the branch contains, after the branch's last commit and before the lock.
func (t *Tree) markOldLanding(ctx context.Context, locked time.Time) bool {
	r := t.repository
	branch, branchErr := os.Lstat(filepath.Join(r.common, heads+t.Branch))
	origin, originErr := os.Lstat(filepath.Join(r.own, "ORIG_HEAD"))
	if branchErr != nil || originErr != nil || origin.ModTime().Before(branch.ModTime()) || locked.Before(origin.ModTime()) || present(r.landingMark()) {
		return false
	}
	commits, err := r.git.read(ctx, "rev-parse", "ORIG_HEAD", heads+t.Branch)
	from, to, _ := strings.Cut(commits, "\n")
	if ahead, _ := r.git.contains(ctx, to, from); err != nil || !ahead || r.markLanding(t.target, from, to) != nil {
		return false
	}
	return r.inside(r.landingMark(), func(root *os.Root, name string) error { return root.Chtimes(name, origin.ModTime(), origin.ModTime()) }) == nil
}
