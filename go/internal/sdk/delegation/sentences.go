package delegation

import (
	"strings"

	"example.com/gg/internal/operation/apierror"
)

const (
	forkNeverStarted = "It never started, because its parent ended in the turn that asked for it."
	dismissed        = "It was stopped, because its work was no longer wanted."
)

func errPromptOrIssue() error {
	return apierror.New(apierror.InvalidArgument, "give exactly one of a prompt and an issue's id")
}

func errTooDeep(most int) error {
	return apierror.New(apierror.LimitExceeded, "you are at depth %d, and no agent may be deeper", most)
}

func errTooMany(what string, most int) error {
	return apierror.New(apierror.LimitExceeded, "there may be at most %d %s", most, what)
}

func errNoChild(id string) error {
	return apierror.New(apierror.NotFound, "you have no subagent %.100q", id)
}

func errNotStarted(id string) error {
	return apierror.New(apierror.Refused, "the fork %s starts when this turn ends, so wait for it in a later one", id)
}

func errEnded(id string) error {
	return apierror.New(apierror.Conflict, "the subagent %s has ended", id)
}

func errNoExit(state string, exits []string) error {
	return apierror.New(apierror.InvalidArgument, "you cannot go to the state %.100q from here, only to: %s", state, strings.Join(exits, ", "))
}

func errSecondSuccession() error {
	return apierror.New(apierror.Refused, "this turn has already asked to go on as another agent")
}
