package gg

import (
	"time"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/record"
	"example.com/gg/internal/text/excerpt"
)

const (
	// listedCalls is how many of a program's calls are listed. Past that, as many again of those that fail are.
	listedCalls = 100
	// maxCallText is how many bytes of a call's command and of its failure are kept.
	maxCallText = 4 << 10
)

// Call is one operation that a program called, refused or not.
type Call struct {
	// Operation is its id, such as "files.read_file", and Args the start of each argument.
	Operation, Args string
	// Code and Message are its failure's, and empty if it succeeded.
	Code, Message string
	// Command is the one that it ran, if any. ExitCode is nil after a signal or a timeout.
	Command    string
	ExitCode   *int32
	DurationMs float64
}

// callList observes the calls of a Sandbox's program.
type callList struct {
	listed []Call
	count  int
	latest Call
	began  time.Time
	// overlapped is how long the call at hand had been under way before it was listed.
	overlapped time.Duration
}

func (l *callList) Started() error { return nil }

func (l *callList) Began(uint32, string, []any) error { return nil }

func (l *callList) Ending(_ uint32, took time.Duration) { l.overlapped = took }

func (l *callList) Called(id string, args []any) error {
	l.count++
	l.latest = Call{Operation: id, Args: agent.Summarise(args)}
	l.began, l.overlapped = time.Now().Add(-l.overlapped), 0
	return nil
}

func (l *callList) command(command string, exitCode *int32, _ time.Duration) {
	l.latest.Command, l.latest.ExitCode = excerpt.Head(command, maxCallText), exitCode
}

func (l *callList) Returned(_ string, failure *apierror.Error) error {
	l.latest.DurationMs = record.Milliseconds(time.Since(l.began))
	if failure != nil {
		l.latest.Code, l.latest.Message = string(failure.Code), excerpt.Head(failure.Message, maxCallText)
	}
	if l.count <= listedCalls || failure != nil && len(l.listed) < 2*listedCalls {
		l.listed = append(l.listed, l.latest)
	}
	return nil
}
