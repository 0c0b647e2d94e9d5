// Package session is the host side of the session module: the calls with which an agent ends.
package session

import (
	"context"
	"strings"

	"example.com/gg/internal/operation/apierror"
)

// Kind is the key of the operation that made an ending.
type Kind string

// The kinds of ending.
const (
	Finish         Kind = "finish"
	GiveUp         Kind = "give_up"
	Approve        Kind = "approve"
	RequestChanges Kind = "request_changes"
	// Reply is no operation's. It is a reply in prose, to a person who is there to read it.
	Reply Kind = "reply"
)

// Ending is an agent's request to end. Summary is empty for a review, and Items belong to RequestChanges.
type Ending struct {
	Kind    Kind     `json:"kind"`
	Summary string   `json:"summary,omitempty"`
	Items   []string `json:"items,omitempty"`
}

// Session holds the ending that a program last asked for; a failed call leaves it as it was.
// The zero value is ready. It is not safe for concurrent use.
type Session struct{ ending *Ending }

// Finish ends the agent's work with a summary.
func (s *Session) Finish(ctx context.Context, summary string) error {
	if blank(summary) {
		return apierror.New(apierror.InvalidArgument, "the summary is blank")
	}
	return s.end(ctx, Ending{Kind: Finish, Summary: summary})
}

// GiveUp ends the agent's work with the reason why it is not done.
func (s *Session) GiveUp(ctx context.Context, reason string) error {
	if blank(reason) {
		return apierror.New(apierror.InvalidArgument, "the reason is blank")
	}
	return s.end(ctx, Ending{Kind: GiveUp, Summary: reason})
}

// Approve ends a review in favour.
func (s *Session) Approve(ctx context.Context) error { return s.end(ctx, Ending{Kind: Approve}) }

// RequestChanges ends a review with the items that are not blank.
func (s *Session) RequestChanges(ctx context.Context, items []string) error {
	var kept []string
	for _, item := range items {
		if !blank(item) {
			kept = append(kept, item)
		}
	}
	if len(kept) == 0 {
		return apierror.New(apierror.InvalidArgument, "there must be at least one item that is not blank")
	}
	return s.end(ctx, Ending{Kind: RequestChanges, Items: kept})
}

// Take returns the last ending, or nil, and forgets it.
func (s *Session) Take() *Ending {
	ending := s.ending
	s.ending = nil
	return ending
}

// end still works once ctx's deadline has passed, so that an agent out of time can report.
func (s *Session) end(ctx context.Context, ending Ending) error {
	if err := ctx.Err(); err == context.Canceled {
		return err
	}
	s.ending = &ending
	return nil
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
