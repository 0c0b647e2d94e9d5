package worktree

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"example.com/gg/internal/text/excerpt"
)

var (
	errNoGit    = errors.New("the git command is not on PATH")
	errNoCommit = errors.New("the workspace's git repository has no commit yet")
	errForeign  = errors.New("the workspace's .git leads to a git directory of another checkout; if you moved a worktree, run git worktree repair")
	errIgnored  = errors.New("the workspace is a folder that its git repository ignores")

	errMergeFailed = errors.New("git merge failed, and named no file in conflict")
	errOvertaken   = errors.New("the workspace's HEAD kept moving while gg caught up with it")
	errLocked      = errors.New("another git holds a lock in the repository")
)

const leftMessage = "What was left in the worktree"

func errNotRepository(cause error) error {
	return errors.Join(errors.New("the workspace is not in a git repository that gg can use"), cause)
}

func errGit(command, complaint string) error {
	if strings.Contains(complaint, "clean filter") || strings.Contains(complaint, "smudge filter") {
		complaint += " (gg runs a filter only if the user's global git configuration defines it)"
	}
	if _, rest, found := strings.Cut(complaint, "Unable to create '"); found {
		if lock, _, held := strings.Cut(rest, "': File exists"); held {
			return errHeld(lock)
		}
	}
	return fmt.Errorf("git %s failed: %s", command, strings.Join(strings.Fields(complaint), " "))
}

func errHeld(lock string) error { return fmt.Errorf("%w, or has left it behind: %s", errLocked, lock) }

func errTimedOut(command string) error {
	return fmt.Errorf("git %s took more than %v", command, timeout)
}

func errBranchGone(branch string) error { return fmt.Errorf("the branch %s no longer exists", branch) }

func errBusy(what string) error { return fmt.Errorf("the workspace is in the middle of a %s", what) }

func errMoved(target Target) error {
	return fmt.Errorf("the workspace's HEAD has moved away from %s", cmp.Or(target.Branch, target.Commit))
}

func errInTheWay(paths []string) error {
	return fmt.Errorf("uncommitted changes in the workspace are in the way: %s", listed(paths))
}

func errOverwrites(place string, paths []string) error {
	return fmt.Errorf("ignored files in the %s would be overwritten: %s", place, listed(paths))
}

func listed(paths []string) string { return excerpt.Middle(strings.Join(paths, ", "), complaintBytes) }

func errOffBranch(branch string) error {
	return fmt.Errorf("the worktree has been switched away from %s, and what was done since does not fit on that branch", branch)
}

func errUnpublished(path, commit string) error {
	return fmt.Errorf("the submodule %s is at %s, a commit that only the worktree has, so it must first be fetched into the workspace's %[1]s", path, commit)
}

func errNested(path string) error {
	return fmt.Errorf("%s is a git repository of its own, so its files cannot be committed", path)
}

func mergeMessage(target Target, branch string) string {
	return "Merge " + cmp.Or(target.Branch, "HEAD") + " into " + branch
}
