package board

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/gg/internal/sdk/session"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/workspace/worktree"
)

// How much is kept of either end of a diff in a reviewer's brief, and of an agent's words in a note or a commit.
const diffBytes, quoteBytes = 16 << 10, 2 << 10

// runner takes one issue from its start to its end. Each step saves its result last, and can be taken again until it has.
type runner struct {
	board *Board
	id    string
	work
	// issue and brief are as of the last save.
	issue Issue
	brief string
	tree  *worktree.Tree
	// release ends its hold on the repository, which it has but for when an agent works.
	release func()
}

func (r *runner) run(ctx context.Context) {
	b := r.board
	r.release = b.options.Hold(false)
	err := r.advance(ctx)
	if !r.halting(err) {
		if err != nil && ctx.Err() == nil {
			r.Verdict, r.Note = Failed, noteBroken(err)
		}
		err = r.clearUp(b.ctx)
	}
	r.release()

	b.mu.Lock()
	delete(b.running, r.id)
	if r.halting(err) {
		b.halted = true
	} else {
		r.conclude()
	}
	if err := b.commit(); err != nil {
		b.options.Fault(err)
	}
	b.mu.Unlock()
}

func (r *runner) halting(err error) bool {
	return errors.Is(err, errHalted) || r.board.ctx.Err() != nil
}

// save commits the work so far, and tells of it if there is a note or the status moves.
func (r *runner) save(note string) error {
	b := r.board
	b.mu.Lock()
	defer b.mu.Unlock()
	r.Stopped = !b.underWay(r.id)
	b.work.Set(r.id, r.work)
	if !r.Stopped {
		r.issue, _ = b.issues.Get(r.id)
		r.issue.Status, r.brief = InProgress, b.describe(r.issue)
		if r.Stage != implementing && len(r.issue.Reviewers) > 0 {
			r.issue.Status = InReview
		}
		b.put(r.issue, excerpt.Middle(note, quoteBytes))
	}
	if b.commit() != nil {
		return errHalted // the commit at the runner's end reports it
	}
	return nil
}

// advance takes steps until there is a verdict, or the issue is stopped.
func (r *runner) advance(ctx context.Context) error {
	options := r.board.options
	repository, err := r.board.open(r.board.ctx)
	if err != nil {
		return err
	}
	if r.tree, err = r.board.tree(repository, r.id, r.Target); err != nil {
		return err
	}
	r.Marks = true
	if r.Stopped && r.Job != nil {
		// The last process died before it had stopped the job's agents.
		ended, cancel := context.WithCancel(ctx)
		cancel()
		_, _ = options.Crew.Work(ended, r.job(noteStopped))
	}
	for err = r.save(""); err == nil && r.Verdict == "" && !r.Stopped; {
		var note string
		if note, err = r.step(ctx); err == nil {
			err = r.save(note)
		}
	}
	return err
}

func (r *runner) step(ctx context.Context) (note string, err error) {
	switch {
	case r.CheckedOut && !r.tree.Exists():
		r.CheckedOut = false
		return "", nil
	case !r.CheckedOut:
		err = r.tree.Create(ctx)
		r.CheckedOut = err == nil
		return "", err
	case r.Conflict != nil:
		return r.resolve(ctx)
	case r.Behind && r.Stage != merging:
		r.Conflict, err = r.tree.CatchUp(ctx)
		r.Behind = r.Conflict != nil
		return "", err
	case r.Stage == implementing:
		return r.implement(ctx)
	case r.Stage == reviewing:
		return r.review(ctx)
	default:
		return r.land(ctx)
	}
}

func (r *runner) job(brief string) Job {
	return Job{
		ID: r.Job.ID, Profile: r.Job.Profile, Review: r.Job.Review, Round: r.Job.Round,
		Issue: r.id, Author: r.issue.Author, Workspace: r.tree.Workspace, Brief: brief,
	}
}

// hire sees the job in hand to its end, or else that of a new agent.
func (r *runner) hire(ctx context.Context, kind stage, profile, brief string) (hired, Outcome, error) {
	if r.Job == nil {
		r.Hires++
		r.Job = &hired{ID: fmt.Sprintf("%s-%d-%s", r.id, r.Hires, kind), Profile: profile, Review: kind == reviewing}
		if err := r.save(""); err != nil {
			return hired{}, Outcome{}, err
		}
	}
	// A stop must reach the crew, which may have resumed the agent already.
	if err := r.tree.Lend(context.WithoutCancel(ctx)); err != nil {
		return hired{}, Outcome{}, err
	}
	r.release()
	outcome, err := r.board.options.Crew.Work(ctx, r.job(brief))
	r.release = r.board.options.Hold(false)
	switch {
	case ctx.Err() != nil:
		return hired{}, Outcome{}, ctx.Err()
	case err != nil:
		return hired{}, Outcome{}, errHalted
	}
	job := *r.Job
	r.Job, r.Setback = nil, ""
	return job, outcome, nil
}

// setback counts an agent that did not finish. A new one takes the same step, unless that was the last attempt.
func (r *runner) setback(job hired, why string) (note string) {
	r.Failures++
	r.Setback = excerpt.Middle(why, quoteBytes)
	if r.Failures <= r.board.options.Settings.MaxRetries {
		return noteRetry(job.ID, r.Setback)
	}
	r.Verdict, r.Note = Failed, noteGaveUp(job.ID, r.Setback, r.Failures)
	return ""
}

func (r *runner) implement(ctx context.Context) (note string, err error) {
	job, outcome, err := r.hire(ctx, implementing, r.issue.Agent, r.implementerBrief())
	if err != nil {
		return "", err
	}
	if outcome.Ending == nil {
		return r.setback(job, outcome.Failure), r.tree.Commit(ctx, r.unfinishedMessage())
	}
	r.Stage, r.Implementer, r.Approvals = reviewing, &job, 0
	r.Summary = excerpt.Middle(outcome.Ending.Summary, quoteBytes)
	return "", r.tree.Commit(ctx, r.finishedMessage())
}

func (r *runner) review(ctx context.Context) (note string, err error) {
	if r.Approvals == len(r.issue.Reviewers) {
		r.Stage, r.Approved = merging, fingerprint(r.issue)
		return "", nil
	}
	diff, err := r.tree.Diff(ctx, diffBytes)
	if err != nil {
		return "", err
	}
	job, outcome, err := r.hire(ctx, reviewing, r.issue.Reviewers[r.Approvals], r.reviewerBrief(diff))
	switch {
	case err != nil:
		return "", err
	case outcome.Ending == nil:
		note = r.setback(job, outcome.Failure)
	case outcome.Ending.Kind == session.Approve:
		r.Approvals++
	default:
		again := *r.Implementer
		again.Round++
		r.Stage, r.Job, r.Changes = implementing, &again, outcome.Ending.Items
		note = noteSentBack(job.ID, r.Changes)
	}
	return note, r.tree.Commit(ctx, r.reviewMessage())
}

func (r *runner) land(ctx context.Context) (note string, err error) {
	defer r.board.options.Hold(true)()
	switch r.Conflict, err = r.tree.Land(ctx); {
	case err != nil && ctx.Err() != nil:
		return "", err
	case err != nil:
		r.Verdict, r.Note = Failed, noteNotMerged(err)
	case r.Conflict != nil:
		return noteConflict(r.Conflict.Paths), nil
	default:
		r.Verdict, r.Note = Done, noteMerged(r.Summary)
	}
	return "", nil
}

// resolve holds up no other merge, since its agent may wait for another issue. If one lands meanwhile, the branch catches up again.
func (r *runner) resolve(ctx context.Context) (note string, err error) {
	if err := r.tree.HandOver(); err != nil {
		return "", err
	}
	job, outcome, err := r.hire(ctx, merging, r.board.options.Settings.MergeAgent, r.mergerBrief())
	if err != nil {
		return "", err
	}
	if outcome.Ending == nil {
		return r.setback(job, outcome.Failure), nil
	}
	left, err := r.tree.Unresolved(ctx, *r.Conflict)
	if err != nil {
		return "", err
	}
	if len(left) > 0 {
		return r.setback(job, markersLeft(left)), nil
	}
	merged, err := r.tree.Conclude(ctx, *r.Conflict)
	if err != nil {
		return "", err
	}
	if r.Conflict = nil; !merged {
		return r.setback(job, mergeAbandoned), nil
	}
	return "", nil
}

// conclude gives the issue its verdict, unless a program has given it another status. The board must be locked.
func (r *runner) conclude() {
	b := r.board
	issue, exists := b.issues.Get(r.id)
	if b.underWay(r.id) {
		issue.Status = r.Verdict
	} else {
		r.Note = strings.TrimSpace(noteStopped + " " + r.Note)
	}
	r.Active, r.Stopped = false, false
	b.work.Set(r.id, r.work)
	if exists {
		b.put(issue, r.Note)
	} else {
		b.news = append(b.news, report{Issue{ID: r.id, Title: r.issue.Title, Status: Removed}, r.Note})
	}
}
