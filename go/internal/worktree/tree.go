package worktree

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gg/internal/excerpt"
)

const submoduleMode = "160000 "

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

// Exists reports whether the worktree's folder does.
func (t *Tree) Exists() bool { return present(t.git.dir) }

// Create checks the branch out, in place of whatever is in the folder. A new branch starts at the target.
func (t *Tree) Create(ctx context.Context) error {
	r := t.repository
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := t.erase(); err != nil {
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
func (t *Tree) erase() error {
	return errors.Join(os.RemoveAll(t.git.dir), os.RemoveAll(t.own), t.unlock())
}

// unlock removes the locks of a git that was killed.
func (t *Tree) unlock() error {
	return errors.Join(os.RemoveAll(filepath.Join(t.own, "index.lock")), os.RemoveAll(filepath.Join(t.own, "HEAD.lock")),
		os.RemoveAll(filepath.Join(t.repository.common, heads+t.Branch+".lock")))
}

// Remove removes the worktree with all that is in it. The branch stays.
func (t *Tree) Remove() error {
	t.repository.mu.Lock()
	defer t.repository.mu.Unlock()
	return t.erase()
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

// Commit puts all that is in the worktree on its branch, but for ignored files. It concludes a merge.
func (t *Tree) Commit(ctx context.Context, message string) error {
	if err := errors.Join(t.unlock(), t.returnToBranch(ctx)); err != nil {
		return err
	}
	untracked, err := t.git.list(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	// git lists a repository as a folder, and would commit a pointer to it in place of its files.
	if i := slices.IndexFunc(untracked, func(path string) bool { return strings.HasSuffix(path, "/") }); i >= 0 {
		return errNested(untracked[i])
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

// returnToBranch undoes a switch to another branch, which may be the user's. The files stay as they are, and commits
// that were made on top of the branch join it.
func (t *Tree) returnToBranch(ctx context.Context) error {
	ref := heads + t.Branch
	if now, err := t.git.read(ctx, "rev-parse", "--symbolic-full-name", "HEAD"); err == nil && now == ref {
		return nil
	}
	exists, err := t.git.exists(ctx, ref)
	if err != nil {
		return err
	}
	follow := !exists
	if exists {
		follow, _ = t.git.contains(ctx, "HEAD", ref) // an orphan HEAD has no commit to follow
	}
	if follow {
		if err := t.git.write(ctx, "update-ref", ref, "HEAD"); err != nil {
			return err
		}
	}
	return t.git.write(ctx, "symbolic-ref", "HEAD", ref)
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
