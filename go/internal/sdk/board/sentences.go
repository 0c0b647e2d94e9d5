package board

import (
	"fmt"
	"strings"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/workspace/worktree"
)

func willWait(id string) string {
	return "When this turn ends you will sleep until " + id + " is done or has failed, and then get a notice."
}

func errTooLong(field string, size, most int) error {
	return apierror.New(apierror.LimitExceeded, "the %s is %d bytes; the most is %d", field, size, most)
}

func errBadPrefix(prefix string) error {
	return apierror.New(apierror.InvalidArgument, "a prefix is 3 to 6 letters from A to Z, so %.40q is not one", prefix)
}

func errEpicTaken(id string) error {
	return apierror.New(apierror.Conflict, "there is already an epic %s", id)
}

func errFull(what string, most int) error {
	return apierror.New(apierror.LimitExceeded, "the board already has %d %s, which is the most", most, what)
}

func errNoReviewers() error {
	return apierror.New(apierror.InvalidArgument, "every issue on this board needs at least one reviewer")
}

func errNothingToUpdate() error {
	return apierror.New(apierror.InvalidArgument, "nothing to update: give at least one field")
}

func errNoEpic(id string) error {
	return apierror.New(apierror.NotFound, "there is no epic %.100q", id)
}

func errNoIssue(id string) error {
	return apierror.New(apierror.NotFound, "there is no issue %.100q", id)
}

func errOwnIssue(id string) error {
	return apierror.New(apierror.InvalidArgument, "%s is your own issue, so it cannot end while you wait", id)
}

func errOwnStatus(id string) error {
	return apierror.New(apierror.InvalidArgument, "%s is your own issue: end your session, and gg will move it on", id)
}

func errUnusable(cause error) error { return apierror.New(apierror.Refused, "%s", notFiled(cause)) }

func notFiled(cause error) string {
	return "no issue can be filed, because each is worked on in a git worktree: " + oneLine(cause.Error())
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// What becomes of an issue.

const (
	noteStopped    = "Its agents were stopped."
	noteUnresolved = "The branch ends in a merge whose conflicts may not be resolved."
	mergeAbandoned = "the merge was abandoned"
)

func noteMerged(summary string) string { return "It is merged. " + summary }

func noteGaveUp(agent, why string, attempts int) string {
	return fmt.Sprintf("%s did not finish, on attempt %d: %s.", agent, attempts, strings.TrimSuffix(why, "."))
}

func noteRetry(agent, why string) string {
	return fmt.Sprintf("%s did not finish, so another agent takes over: %s", agent, why)
}

func noteSentBack(reviewer string, items []string) string {
	return reviewer + " asks for changes: " + strings.Join(items, "; ")
}

func noteConflict(paths []string) string { return "It conflicts in " + strings.Join(paths, ", ") + "." }

func noteNotMerged(cause error) string {
	return "It cannot be merged: " + oneLine(cause.Error()) + ". Opening it again tries the merge again."
}

func noteBroken(cause error) string { return "It cannot go on: " + oneLine(cause.Error()) + "." }

func noteKept(branch string) string { return "Its work is on the branch " + branch + "." }

func noteUncommitted(tree *worktree.Tree, cause error) string {
	return noteStays(tree, "work that could not be committed: "+oneLine(cause.Error()))
}

func noteLeftovers(tree *worktree.Tree, paths []string) string {
	const most = 20
	named := strings.Join(paths[:min(most, len(paths))], ", ")
	if len(paths) > most {
		named += fmt.Sprintf(" and %d more", len(paths)-most)
	}
	return noteStays(tree, "files that are not merged, because git ignores them or they belong to another repository: "+named)
}

func noteStays(tree *worktree.Tree, with string) string {
	return fmt.Sprintf("Its worktree %s stays at %s, with %s.", tree.Branch, tree.Dir(), with)
}

func noteAside(branches []string) string {
	return "What its agents stashed, or committed off its branch, is not merged. It is kept on " + strings.Join(branches, ", ") + "."
}

func noteUntidy(cause error) string {
	return "Clearing up after it failed: " + oneLine(cause.Error()) + "."
}

func markersLeft(paths []string) string {
	return "conflict markers are left in " + strings.Join(paths, ", ")
}

// What ends a wait.

func wokeEnded(id string, status Status, note string) string {
	verb := map[Status]string{Done: "is done", Failed: "has failed", Removed: "was removed"}[status]
	return strings.TrimSpace(fmt.Sprintf("%s %s. %s", id, verb, note))
}

func wokeBlocked(id, blocker, note string) string {
	return strings.TrimSpace(fmt.Sprintf("%s cannot start, because it depends on %s, which has failed. %s", id, blocker, note))
}

func wokeHeld(id, held string) string {
	return fmt.Sprintf("The wait for %s is over: %s was marked in progress by hand, and gg leaves it alone until it is marked open or done.", id, held)
}

func wokeCircle(id, own string) string {
	return fmt.Sprintf("The wait for %s is over: it cannot end before your own issue, %s, does.", id, own)
}
