package board

import (
	"strings"

	"example.com/gg/internal/apierror"
)

func willWait(id string) string {
	return "When this turn ends you will sleep until " + id + " is done or has failed, and then get a notice."
}

func errBlank(field string) error {
	return apierror.New(apierror.InvalidArgument, "the %s is blank", field)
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

func errOffRoster(agent string, roster []string) error {
	return apierror.New(apierror.InvalidArgument, "there is no agent %.100q on your roster, which is: %s", agent, strings.Join(roster, ", "))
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
