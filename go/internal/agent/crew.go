package agent

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"example.com/gg/internal/record"
	"example.com/gg/internal/sdk/board"
	"example.com/gg/internal/sdk/delegation"
)

// errSucceeded ends an agent's loop so that it can be opened again as another profile.
var errSucceeded = errors.New("the agent goes on as another profile")

// work takes one agent to its end. Only a subagent ends with a ceiling that holds for the whole run, since it has a parent
// to tell. Otherwise such a ceiling, any end of the root's but a finish or a reply, and a fault of gg's stop the run, which can be resumed.
func (r *Run) work(ctx context.Context, m delegation.Member) *delegation.Ended {
	<-r.ready
	ended, err := r.drive(ctx, m)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil
	case err != nil:
		r.fault(err)
		return nil
	case ended.RunWide && (m.Hired || m.ID == rootID):
		r.halt(ended)
		return nil
	case ended.Status != record.Completed && ended.Status != record.Replied && m.ID == rootID:
		r.halt(ended)
		r.cancel()
		return nil
	}
	r.record.Emit(m.ID, record.AgentEnded{Status: ended.Status, Summary: ended.Summary, Error: ended.Error})
	return &delegation.Ended{Status: string(ended.Status), Summary: ended.Summary + ended.Error, Ending: ended.Ending}
}

// drive runs an agent's loop, through all its successions.
func (r *Run) drive(ctx context.Context, m delegation.Member) (ended result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	for err = errSucceeded; errors.Is(err, errSucceeded); {
		ended, err = func() (result, error) {
			a, err := r.openAgent(m)
			if err != nil {
				return result{}, err
			}
			defer a.close()
			return a.loop(ctx)
		}()
	}
	return ended, err
}

// halt says why the run is stopping. The first reason stands, unless a later one is a fault. Every sleep on an issue ends.
func (r *Run) halt(why result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.halted == nil || why.Status == record.InternalError && r.halted.Status != record.InternalError {
		r.halted = &why
		r.stopSleeping()
	}
}

// fault stops every agent for a fault of gg's own.
func (r *Run) fault(err error) {
	r.halt(result{Status: record.InternalError, Error: err.Error()})
	r.cancel()
}

// crew runs the board's agents.
type crew struct{ *Run }

func (c crew) Work(ctx context.Context, job board.Job) (board.Outcome, error) {
	author := c.tree.Member(job.Author)
	ended, err := c.tree.Hire(ctx, delegation.Member{
		ID: job.ID, Profile: job.Profile, Parent: job.Author, Depth: author.Depth + 1, Memories: c.storeOf(author, author.Profile),
		Issue: job.Issue, Workspace: job.Workspace, Hired: true, Reviewer: job.Review, Round: job.Round,
	}, job.Brief)
	if ended.Status == string(record.GaveUp) {
		return board.Outcome{Failure: ended.Status + ": " + ended.Summary}, err
	} else if ended.Ending == nil {
		return board.Outcome{Failure: ended.Summary}, err
	}
	return board.Outcome{Ending: ended.Ending}, err
}

func (r *Run) issueChanged(issue board.Issue, note string) {
	if issue.ID == "" {
		r.warn(boardID, note)
		return
	}
	r.record.Emit(boardID, record.IssueState{ID: issue.ID, Title: issue.Title, Status: string(issue.Status), Note: note})
}
