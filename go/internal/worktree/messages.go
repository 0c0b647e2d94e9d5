package worktree

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"example.com/gg/internal/excerpt"
)

var (
	errNoGit    = errors.New("the git command is not on PATH")
	errNoCommit = errors.New("the workspace's git repository has no commit yet")
	errForeign  = errors.New("the workspace's .git leads to a git directory of another checkout; if you moved a worktree, run git worktree repair")
	errIgnored  = errors.New("the workspace is a folder that its git repository ignores")
)

func errNotRepository(cause error) error {
	return errors.Join(errors.New("the workspace is not in a git repository that gg can use"), cause)
}

func errGit(command, complaint string) error {
	if strings.Contains(complaint, "clean filter") || strings.Contains(complaint, "smudge filter") {
		complaint += " (gg runs a filter only if the user's global git configuration defines it)"
	}
	return fmt.Errorf("git %s failed: %s", command, strings.Join(strings.Fields(complaint), " "))
}

func errTimedOut(command string) error {
	return fmt.Errorf("git %s took more than %v", command, timeout)
}

func errBranchGone(branch string) error { return fmt.Errorf("the branch %s no longer exists", branch) }

func errBusy(what string) error { return fmt.Errorf("the workspace is in the middle of a %s", what) }

func errMoved(target Target) error {
	return fmt.Errorf("the workspace's HEAD has moved away from %s", cmp.Or(target.Branch, target.Commit))
}

func errInTheWay(paths []string) error {
	return fmt.Errorf("uncommitted changes in the workspace are in the way: %s", excerpt.Middle(strings.Join(paths, ", "), complaintBytes))
}

func errNested(path string) error {
	return fmt.Errorf("%s is a git repository of its own, so its files cannot be committed", path)
}

func mergeMessage(target Target, branch string) string {
	return "Merge " + cmp.Or(target.Branch, "HEAD") + " into " + branch
}
