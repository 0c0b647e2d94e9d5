package board

import (
	"context"
	"errors"
	"strings"
)

// clearUp commits what is left in the worktree, and removes it and a branch that has nothing of its own. It names all that it keeps.
// Its error is only ever that the run is stopping; other trouble goes into the note.
func (r *runner) clearUp(ctx context.Context) error {
	r.Job = nil
	if err := r.save(""); err != nil || r.tree == nil {
		return err
	}
	var removeErr error
	stays := r.whyItStays(ctx)
	if stays == "" {
		r.CheckedOut = false
		if err := r.save(""); err != nil {
			return err
		}
		removeErr = r.tree.Remove(ctx)
	}
	aside, asideErr := r.tree.Aside(ctx)
	kept, err := r.tree.Retire(ctx, r.Verdict == Failed || stays != "")
	if kept && (stays == "" || r.Verdict != Done) {
		r.remark(noteKept(r.tree.Branch))
	}
	if kept && r.Conflict != nil {
		r.remark(noteUnresolved)
	}
	r.remark(stays)
	if len(aside) > 0 {
		r.remark(noteAside(aside))
	}
	if err = errors.Join(removeErr, asideErr, err); err != nil {
		r.remark(noteUntidy(err))
	}
	return nil
}

// whyItStays commits what it can, and returns "" if the branch then has all the work that is in the worktree.
func (r *runner) whyItStays(ctx context.Context) string {
	if !r.CheckedOut || !r.tree.Exists() {
		return ""
	}
	commit := r.tree.Commit
	if r.Conflict != nil {
		commit = r.tree.CommitMerge
	}
	if err := commit(ctx, r.unfinishedMessage()); err != nil {
		return noteUncommitted(r.tree, err)
	}
	switch left, err := r.tree.Leftovers(ctx); {
	case err != nil:
		return noteUncommitted(r.tree, err)
	case len(left) > 0:
		return noteLeftovers(r.tree, left)
	}
	return ""
}

func (r *runner) remark(sentence string) { r.Note = strings.TrimSpace(r.Note + " " + sentence) }
