// Package session ends your work and says how it came out.
//
// These calls return like any other. The session ends after the program does.
package session

import "gg/internal/wire"

// Finish declares the task done.
//
// The rest of the program still runs, and then the session ends.
//
// It fails with [core.InvalidArgument] if the summary is empty.
//
// Parameters:
//   - summary: What you did, for whoever set the task.
//
//gg:operation session.finish
func Finish(summary string) error { return wire.SessionFinish(summary) }

// GiveUp declares that you cannot do the task.
//
// The rest of the program still runs, and then the session ends. What you changed stays.
//
// It fails with [core.InvalidArgument] if the reason is empty.
//
// Parameters:
//   - reason: What stopped you, and what you did get done.
//
//gg:operation session.give_up
func GiveUp(reason string) error { return wire.SessionGiveUp(reason) }

// Approve ends a review by accepting the work.
//
// It fails with [core.Unavailable] if you are not a reviewer.
//
//gg:operation session.approve
func Approve() error { return wire.SessionApprove() }

// RequestChanges ends a review by sending the work back with a list of changes.
//
//	if err := session.RequestChanges("Handle an empty input.", "Add a test for it."); err != nil {
//		panic(err)
//	}
//
// It fails with [core.InvalidArgument] if no item is left, and [core.Unavailable] if you are not a reviewer.
//
// Parameters:
//   - items: Required. The changes that you want, one to a string. Blank ones are dropped.
//
//gg:operation session.request_changes
func RequestChanges(items ...string) error { return wire.SessionRequestChanges(items) }
