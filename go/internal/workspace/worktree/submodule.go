package worktree

import (
	"context"
	"path/filepath"
)

// checkSubmodules fails if the changes would point the user's checkout at a commit that only the worktree has.
func (t *Tree) checkSubmodules(ctx context.Context, changes []change) error {
	r := t.repository
	for _, c := range changes {
		if c.newMode != submoduleMode {
			continue
		}
		ours, found := r.submodule(ctx, filepath.Join(t.git.dir, c.path))
		if !found {
			continue
		}
		if unpushed, err := ours.commits(ctx, "--max-count=1", "--ignore-missing", c.newID, "--not", "--remotes"); err == nil && len(unpushed) == 0 {
			continue
		}
		if theirs, found := r.submodule(ctx, filepath.Join(r.git.dir, c.path)); found {
			if has, _ := theirs.exists(ctx, c.newID+"^{commit}"); has {
				continue
			}
		}
		return errUnpublished(c.path, c.newID)
	}
	return ctx.Err()
}

// submodule returns a git that reads the commits of the repository in dir, under none of that one's settings.
func (r *Repository) submodule(ctx context.Context, dir string) (g git, found bool) {
	own, err := r.git.read(ctx, "rev-parse", "--resolve-git-dir", filepath.Join(dir, ".git"))
	if err == nil {
		own, err = filepath.EvalSymlinks(own)
	}
	g = r.aim(own, dir)
	g.standIn = &standIn{common: own, config: r.git.standIn.format}
	return g, err == nil
}
