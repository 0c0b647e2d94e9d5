package worktree

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

const heads = "refs/heads/"

// unfinished are the files that git keeps in a checkout which is in the middle of something.
var unfinished = []struct{ file, what string }{
	{"MERGE_HEAD", "merge"}, {"rebase-merge", "rebase"}, {"rebase-apply", "rebase"},
	{"CHERRY_PICK_HEAD", "cherry-pick"}, {"REVERT_HEAD", "revert"}, {"BISECT_LOG", "bisection"},
}

// Repository is the user's checkout. It is safe for concurrent use.
type Repository struct {
	git git
	// prefix leads from the top to the workspace. own is the checkout's git directory, and common the repository's.
	prefix, own, common string
	// identity are the flags that stand in for a name and an address that the user has not configured.
	identity []string
	// mu is held while the checkout, the list of worktrees or a worktree's private refs change.
	mu sync.Mutex
	// lent are the worktrees that agents are at work in, by branch.
	lent map[string]*Tree
}

// Target is where work is to be merged. Run records store it.
type Target struct {
	// Branch is empty for a detached HEAD. Commit is where HEAD was.
	Branch string `json:"branch,omitempty"`
	Commit string `json:"commit"`
}

// Open finds the repository that a workspace is in.
func Open(ctx context.Context, workspace string) (*Repository, error) {
	found, err := findGit(workspace)
	if err != nil {
		return nil, err
	}
	r := &Repository{git: found, lent: map[string]*Tree{}}
	out, err := r.git.read(ctx, "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir", "--show-prefix")
	lines := strings.Split(out, "\n")
	if err != nil || len(lines) != 4 {
		return nil, errNotRepository(err)
	}
	r.git.dir, r.own, r.common, r.prefix = lines[0], lines[1], lines[2], lines[3]
	if !r.genuine(ctx, workspace) {
		return nil, errForeign
	}
	if r.git.standIn, err = newStandIn(ctx, r.git, r.common); err != nil {
		return nil, err
	}
	r.git = r.aim(r.own, r.git.dir)
	if r.prefix != "" {
		if ignored, err := r.git.test(ctx, "check-ignore", "--quiet", "./"+filepath.Clean(r.prefix)); err != nil {
			return nil, err
		} else if ignored {
			return nil, errIgnored
		}
	}
	for setting, fallback := range map[string]string{"user.name": "gg", "user.email": "gg@localhost"} {
		if value, _ := r.git.read(ctx, "config", "--get", setting); value == "" {
			r.identity = append(r.identity, "-c", setting+"="+fallback)
		}
	}
	r.git = r.aim(r.own, r.git.dir)
	return r, ctx.Err()
}

// aim names both of a checkout's folders outright: if its .git file were lost or rewritten, git would find another's.
func (r *Repository) aim(own, dir string) git {
	g := r.git
	g.dir, g.checkout = dir, dir
	g.flags = append(slices.Clone(r.identity), "--git-dir="+own, "--work-tree="+dir)
	return g
}

// Head returns what the user has checked out.
func (r *Repository) Head(ctx context.Context) (Target, error) {
	out, err := r.git.read(ctx, "rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--")
	if err != nil {
		if born, probeErr := r.git.exists(ctx, "HEAD"); probeErr == nil && !born {
			err = errNoCommit
		}
		return Target{}, err
	}
	commit, rest, _ := strings.Cut(out, "\n")
	ref, _, _ := strings.Cut(rest, "\n")
	if branch, attached := strings.CutPrefix(ref, heads); attached {
		return Target{Branch: branch, Commit: commit}, nil
	}
	return Target{Commit: commit}, nil
}

// tip returns the commit that a target has come to, and whether the user's checkout is still on it.
func (r *Repository) tip(ctx context.Context, target Target) (commit string, current bool, err error) {
	head, err := r.Head(ctx)
	switch {
	case err != nil:
		return "", false, err
	case target.Branch != "" && head.Branch == target.Branch:
		return head.Commit, true, nil
	case target.Branch != "":
		if commit, err = r.git.read(ctx, "rev-parse", "--verify", heads+target.Branch); err != nil {
			err = errBranchGone(target.Branch)
		}
		return commit, false, err
	case head.Branch == "":
		if current, err = r.git.contains(ctx, head.Commit, target.Commit); current {
			return head.Commit, true, nil
		}
	}
	return target.Commit, false, err
}

// idle fails if the user's checkout is in the middle of something.
func (r *Repository) idle() error {
	for _, state := range unfinished {
		if present(filepath.Join(r.own, state.file)) {
			return errBusy(state.what)
		}
	}
	return nil
}
