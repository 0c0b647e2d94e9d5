package worktree

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"example.com/gg/internal/text/excerpt"
)

// Tree is one worktree and its branch. Nothing else may be at work in it during a call.
type Tree struct {
	Branch string
	// Workspace is the worktree's counterpart of the user's.
	Workspace string

	repository *Repository
	target     Target
	git        git
	// own is the worktree's git directory.
	own string
}

// Tree names a worktree in the folder parent, which need not exist yet. The name is also its branch's, so it must be
// a plain file name that nothing else in the repository has.
func (r *Repository) Tree(parent, name string, target Target) (*Tree, error) {
	dir, err := filepath.Abs(filepath.Join(parent, name))
	own := filepath.Join(r.common, "worktrees", name)
	return &Tree{
		Branch: name, Workspace: filepath.Join(dir, r.prefix),
		repository: r, target: target, git: r.aim(own, dir), own: own,
	}, err
}

// Dir is the worktree's folder.
func (t *Tree) Dir() string { return t.git.dir }

// Exists reports whether the worktree's folder does.
func (t *Tree) Exists() bool { return present(t.git.dir) }

// Create checks the branch out, in place of whatever is in the folder. A new branch starts at the target.
func (t *Tree) Create(ctx context.Context) error {
	r := t.repository
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := t.erase(ctx); err != nil {
		return err
	}
	exists, err := r.git.exists(ctx, heads+t.Branch)
	if err != nil {
		return err
	}
	if !exists {
		start, _, err := r.tip(ctx, t.target)
		if err != nil {
			return err
		}
		if err := r.git.write(ctx, "branch", "--no-track", t.Branch, start); err != nil {
			return err
		}
	}
	if err := errors.Join(os.MkdirAll(t.git.dir, 0o755), os.MkdirAll(filepath.Dir(t.own), 0o777)); err != nil {
		return err
	}
	adding := r.git
	adding.checkout = t.git.dir
	if _, err := adding.read(ctx, "worktree", "add", "--quiet", t.git.dir, t.Branch); err != nil {
		return err
	}
	// git has named the worktree's git directory by way of the stand-in, which is gone.
	if err := os.WriteFile(filepath.Join(t.git.dir, ".git"), []byte("gitdir: "+t.own+"\n"), 0o666); err != nil {
		return err
	}
	return os.MkdirAll(t.Workspace, 0o755)
}

// erase does not use `git worktree prune`, which would also forget the user's worktrees on a disk that is not mounted.
func (t *Tree) erase(ctx context.Context) error {
	if err := t.unlock(ctx); err != nil {
		return err
	}
	if t.isLent() {
		// The folder has been lost, but not the commits that were made in it.
		if err := errors.Join(os.MkdirAll(t.git.dir, 0o755), t.reclaim(ctx)); err != nil {
			return err
		}
	}
	return errors.Join(os.RemoveAll(t.git.dir), t.repository.remove(t.own))
}

// Remove removes the worktree with all that is in it. The branch stays.
func (t *Tree) Remove(ctx context.Context) error {
	t.repository.mu.Lock()
	defer t.repository.mu.Unlock()
	return t.erase(ctx)
}

// Retire deletes the branch if the target has all its commits and keep is not set, and reports whether there still is one.
func (t *Tree) Retire(ctx context.Context, keep bool) (kept bool, err error) {
	r := t.repository
	r.mu.Lock()
	defer r.mu.Unlock()
	if exists, err := r.git.exists(ctx, heads+t.Branch); err != nil || !exists || keep {
		return exists, err
	}
	tip, _, err := r.tip(ctx, t.target)
	if err != nil {
		return true, err
	}
	if merged, err := r.git.contains(ctx, tip, heads+t.Branch); err != nil || !merged {
		return true, err
	}
	err = r.git.write(ctx, "branch", "--quiet", "-D", t.Branch)
	return err != nil, err
}

// Diff returns what the branch changes, with at most each bytes of either end.
func (t *Tree) Diff(ctx context.Context, each int) (string, error) {
	tip, _, err := t.repository.tip(ctx, t.target)
	if err != nil {
		return "", err
	}
	out := excerpt.NewEnds(each)
	_, err = t.git.stream(ctx, out, false, "diff", "--no-ext-diff", "--no-textconv", "--submodule=short", "--no-color", "--stat", "--patch", tip+"...HEAD", "--")
	return out.String(), err
}
