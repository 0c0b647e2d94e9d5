package worktree

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
)

// Commit puts all that is in the worktree on its branch, but for ignored files. It never concludes a merge: git may have
// failed an agent's, and the commit would then undo all that it claims to merge.
func (t *Tree) Commit(ctx context.Context, message string) error {
	if err := errors.Join(t.tidy(ctx), t.repository.remove(filepath.Join(t.own, "MERGE_HEAD"))); err != nil {
		return err
	}
	return t.commit(ctx, message)
}

// CommitMerge is Commit for a worktree in which CatchUp or Land has left a conflict. It concludes that merge.
func (t *Tree) CommitMerge(ctx context.Context, message string) error {
	if err := errors.Join(t.HandOver(), t.unlock(ctx)); err != nil {
		return err
	}
	return t.commit(ctx, message)
}

func (t *Tree) commit(ctx context.Context, message string) error {
	if t.isLent() {
		t.repository.mu.Lock()
		err := t.reclaim(ctx)
		t.repository.mu.Unlock()
		if err != nil {
			return err
		}
	}
	entries, err := t.git.status(ctx, "--branch")
	if err != nil {
		return err
	}
	if entries[0] != "## "+t.Branch {
		if err := t.returnToBranch(ctx); err != nil {
			return err
		}
	} else if len(entries) == 1 && !t.merging() {
		return nil
	}
	// git lists a repository as a folder, and would commit a pointer to it in place of its files.
	if i := slices.IndexFunc(entries, func(entry string) bool { return strings.HasPrefix(entry, "?? ") && strings.HasSuffix(entry, "/") }); i >= 0 {
		return errNested(entries[i][len("?? "):])
	}
	if err := t.stage(ctx); err != nil {
		return err
	}
	if same, err := t.git.test(ctx, "diff-index", "--cached", "--quiet", "HEAD", "--"); err != nil || same && !t.merging() {
		return err
	}
	return t.git.write(ctx, "commit", "--quiet", "--cleanup=whitespace", "--message="+strings.ReplaceAll(message, "\x00", ""))
}

// stage is `git add --all`, but takes only its commit from a submodule that is checked out, without running git in it.
func (t *Tree) stage(ctx context.Context) error {
	entries, err := t.git.list(ctx, "ls-files", "-z", "--stage")
	if err != nil {
		return err
	}
	add := []string{"add", "--all", "--", "."}
	for _, entry := range entries {
		if _, path, _ := strings.Cut(entry, "\t"); strings.HasPrefix(entry, submoduleMode) && present(filepath.Join(t.git.dir, path, ".git")) {
			if err := t.git.write(ctx, "update-index", "--", path); err != nil {
				return err
			}
			add = append(add, ":(exclude,literal)"+path)
		}
	}
	return t.git.write(ctx, add...)
}

// returnToBranch undoes a switch to another branch or commit. Committing the files as they stand would undo all that the
// other lacks, and bring in all that the user has on it.
func (t *Tree) returnToBranch(ctx context.Context) error {
	ref := heads + t.Branch
	if born, err := t.git.exists(ctx, "HEAD"); err != nil || !born {
		return errors.Join(errOffBranch(t.Branch), err)
	}
	tip, _, err := t.repository.tip(ctx, t.target)
	if err != nil {
		return err
	}
	// ahead are the commits that following HEAD would gain, made are the agent's among them, and behind those that it would drop.
	ahead, aheadErr := t.git.commits(ctx, "--ignore-missing", "HEAD", "--not", tip, ref)
	made, madeErr := t.git.commits(ctx, "HEAD", "--not", tip, "--exclude="+t.Branch+asideInfix+"*", "--branches", "--tags", "--remotes")
	behind, behindErr := t.git.commits(ctx, "--ignore-missing", ref, "--not", tip, "HEAD")
	switch err := errors.Join(aheadErr, madeErr, behindErr); {
	case err != nil:
		return err
	case len(behind) == 0 && len(made) == len(ahead):
		if err := t.git.write(ctx, "update-ref", ref, "HEAD"); err != nil {
			return err
		}
		return t.git.write(ctx, "symbolic-ref", "HEAD", ref)
	case len(made) > 0:
		return errOffBranch(t.Branch)
	}
	// git carries uncommitted changes along, or refuses.
	if err := t.git.write(ctx, "checkout", "--quiet", "--no-overwrite-ignore", t.Branch, "--"); err != nil {
		return errors.Join(errOffBranch(t.Branch), err)
	}
	return nil
}
