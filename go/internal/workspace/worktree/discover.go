package worktree

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// findGit passes over the folders on PATH that lie in the workspace, where a program could have put its own.
func findGit(workspace string) (git, error) {
	folders := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(folder string) bool {
		if !filepath.IsAbs(folder) {
			return true
		}
		resolved, _ := filepath.EvalSymlinks(folder)
		return within(workspace, folder) || within(workspace, resolved)
	})
	for _, folder := range folders {
		if path, err := exec.LookPath(filepath.Join(folder, "git")); err == nil {
			return git{path: path, searchPath: strings.Join(folders, ":"), dir: workspace}, nil
		}
	}
	return git{}, errNoGit
}

// genuine reports whether the checkout and its git directories belong together. A program can write the .git file,
// commondir and core.worktree, and so aim git at another repository or another folder.
func (r *Repository) genuine(ctx context.Context, workspace string) bool {
	link := filepath.Join(r.git.dir, ".git")
	named, err := r.git.read(ctx, "rev-parse", "--resolve-git-dir", link)
	if err != nil || !same(named, r.own) || !same(workspace, filepath.Join(r.git.dir, r.prefix)) {
		return false
	}
	if r.own == r.common {
		return r.own == link || filepath.Base(r.own) != ".git"
	}
	data, err := os.ReadFile(filepath.Join(r.own, "gitdir"))
	back := strings.TrimSuffix(string(data), "\n")
	if !filepath.IsAbs(back) {
		back = filepath.Join(r.own, back)
	}
	return err == nil && filepath.Dir(r.own) == filepath.Join(r.common, "worktrees") && same(filepath.Dir(back), r.git.dir)
}

func within(dir, path string) bool {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if same(dir, path) {
			return true
		}
	}
	return false
}

func same(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
