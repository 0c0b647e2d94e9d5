// Package checkout finds the git checkout around a folder, and says which files git ignores and tracks there.
//
// Programs can write a workspace's repository, so nothing in it is trusted: no setting of its own reaches git, no path
// in it leads to a file elsewhere, and nothing there is waited for.
package checkout

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/gg/internal/launch"
)

// Checkout is a working tree. Its paths are absolute and free of symlinks.
type Checkout struct {
	Top string
	// Own is its git directory, and Common the one that it shares with other worktrees. They differ in a linked worktree.
	Own, Common string
}

// Around returns the checkout that dir is in, or nil. A repository of the whole home directory holds no workspace below it.
func Around(dir, home string) *Checkout {
	for top := dir; filepath.IsAbs(top) && top != "/" && !launch.Within(home, top); top = filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			return At(top)
		}
	}
	return nil
}

// At returns the checkout whose top is dir, or nil.
func At(dir string) *Checkout {
	dotGit := filepath.Join(dir, ".git")
	switch info, err := os.Lstat(dotGit); {
	case err != nil:
	case info.Mode().IsRegular():
		return linked(dir, dotGit)
	case info.IsDir() && isRepository(dotGit):
		return &Checkout{Top: dir, Own: dotGit, Common: dotGit}
	}
	return nil
}

var workTreeSetting = regexp.MustCompile(`(?m)^\s*worktree = "?(.+?)"?\r?$`)

// linked follows the .git file of a worktree or submodule. A program can write that file, so it counts
// only if the repository that it names points back.
func linked(top, dotGit string) *Checkout {
	own := from(top, strings.TrimPrefix(readSmall(dotGit), "gitdir: "))
	if own == "" {
		return nil
	}
	common := filepath.Dir(filepath.Dir(own))
	if filepath.Base(filepath.Dir(own)) == "worktrees" && isRepository(common) && from(own, readSmall(own+"/gitdir")) == dotGit {
		return &Checkout{Top: top, Own: own, Common: common}
	}
	if setting := workTreeSetting.FindStringSubmatch(readSmall(own + "/config")); setting != nil && isRepository(own) && from(own, setting[1]) == top {
		return &Checkout{Top: top, Own: own, Common: own}
	}
	return nil
}

func isRepository(dir string) bool {
	_, noHead := os.Stat(dir + "/HEAD")
	_, noObjects := os.Stat(dir + "/objects")
	return noHead == nil && noObjects == nil
}

// from resolves a path that may be relative to dir. It is "" if there is no such file.
func from(dir, path string) string {
	if path == "" {
		return ""
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	resolved, _ := filepath.EvalSymlinks(path)
	return resolved
}

// Worktrees lists the .git files of the repository's linked worktrees.
func (c *Checkout) Worktrees() (marks []string) {
	entries, _ := os.ReadDir(filepath.Join(c.Common, "worktrees"))
	for _, entry := range entries {
		own := filepath.Join(c.Common, "worktrees", entry.Name())
		if mark := from(own, readSmall(own+"/gitdir")); filepath.Base(mark) == ".git" && from(filepath.Dir(mark), strings.TrimPrefix(readSmall(mark), "gitdir: ")) == own {
			marks = append(marks, mark)
		}
	}
	return marks
}
